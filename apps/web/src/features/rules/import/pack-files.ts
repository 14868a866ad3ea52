import { limits } from '@guardianx/contracts';
import { zipSync } from 'fflate';
import pLimit from 'p-limit';
import { formatCount } from '../../../ui/format';

export interface ChosenFile {
  /** Its name, after the folders that it was chosen with. */
  path: string;
  file: Blob;
}

const isRuleFile = ({ path }: ChosenFile) => /\.(ya?ml|json)$/i.test(path);
const isArchive = ({ path }: ChosenFile) => /^[^/]*\.(zip|tgz|gz)$/i.test(path);
/** Such as a repository's `.git` and `.github`. */
const isHidden = ({ path }: ChosenFile) => path.includes('/.');

/** What can hold rules. A file that is chosen alone is tried whatever its name. */
export function sortFiles(files: ChosenFile[]) {
  const archives = files.filter(isArchive);
  const alone = files.length === 1 && archives.length === 0 && !files[0]?.path.includes('/');
  const loose = alone ? files : files.filter((file) => isRuleFile(file) && !isHidden(file));
  return { archives, loose, skipped: files.length - archives.length - loose.length };
}

const mebibytes = (bytes: number) => `${bytes / 2 ** 20} MiB`;

async function zip(files: ChosenFile[]): Promise<ChosenFile> {
  if (files.length > limits.archiveEntries) {
    throw new Error(`Import up to ${formatCount(limits.archiveEntries)} files at a time.`);
  }
  if (files.reduce((sum, { file }) => sum + file.size, 0) > limits.unpackedRuleBytes) {
    throw new Error(`Import up to ${mebibytes(limits.unpackedRuleBytes)} of rule files at a time.`);
  }
  const entries = new Map<string, Uint8Array>();
  await pLimit(16).map(files, async ({ path, file }, index) => {
    const bytes = new Uint8Array(await file.arrayBuffer());
    // Files that are dropped together can share a name.
    entries.set(entries.has(path) ? `${index}/${path}` : path, bytes);
  });
  const sorted = [...entries].sort(([one], [other]) => one.localeCompare(other));
  return { path: 'rules.zip', file: new Blob([zipSync(Object.fromEntries(sorted), { level: 1 })]) };
}

/** What to send: each archive, and then all the other files as one, so that rules find each other. */
export async function packFiles(files: ChosenFile[]): Promise<ChosenFile[]> {
  const { archives, loose } = sortFiles(files);
  const uploads = [...archives, ...(loose.length > 1 ? [await zip(loose)] : loose)];
  const tooLarge = uploads.find(({ file }) => file.size > limits.ruleArchiveBytes);
  if (tooLarge) {
    throw new Error(`${tooLarge.path} is larger than ${mebibytes(limits.ruleArchiveBytes)}.`);
  }
  return uploads;
}
