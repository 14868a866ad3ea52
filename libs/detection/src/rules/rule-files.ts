import { limits } from '@guardianx/contracts';
import { decodeText } from '@guardianx/parsers';

export const ruleFileTooLarge = `a rule file may hold up to ${limits.ruleFileBytes / 2 ** 20} MiB`;

/** Hidden files are an editor's or a version control system's, not rules. */
export const isRuleFile = (path: string): boolean =>
  /\.(ya?ml|json)$/i.test(path) && !/(^|[\\/])\.(?!\.?[\\/])/.test(path);

export function decodeRuleFile(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  if (/[\0\uFFFD]/.test(text)) throw new Error('this is not UTF-8 text. Save it as UTF-8');
  return text;
}

const marks = [
  { kind: 'zip', at: 0, mark: 'PK\x03\x04' },
  { kind: 'zip', at: 0, mark: 'PK\x05\x06' },
  { kind: 'gzip', at: 0, mark: '\x1f\x8b' },
  { kind: 'tar', at: 257, mark: 'ustar\0' },
  { kind: 'tar', at: 257, mark: 'ustar  \0' },
] as const;

/** By its first bytes, whatever its name. */
export const archiveKindOf = (bytes: Uint8Array) =>
  marks.find(
    ({ at, mark }) => String.fromCharCode(...bytes.subarray(at, at + mark.length)) === mark,
  )?.kind;
