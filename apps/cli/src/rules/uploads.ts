import { limits } from '@guardianx/contracts';
import { archiveKindOf, isRuleFile } from '@guardianx/detection';
import { zipSync } from 'fflate';
import { createReadStream } from 'node:fs';
import { resolve } from 'node:path';
import { fileError, nameOf } from '../input/open-file';
import { filesAt } from '../scan/load-rules';

/** One request's worth of rules. */
export interface Upload {
  bytes: Uint8Array;
  fileName?: string;
  /** What the user calls a file that the answer names. */
  nameOf: (file: string) => string;
}

const inMiB = (bytes: number) => `${bytes / 2 ** 20} MiB`;

async function bytesOf(file: string): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let size = 0;
  try {
    for await (const piece of file === '-' ? process.stdin : createReadStream(file)) {
      size += (piece as Buffer).length;
      if (size > limits.ruleArchiveBytes)
        throw new Error(`an import may be up to ${inMiB(limits.ruleArchiveBytes)}`);
      pieces.push(piece as Buffer);
    }
  } catch (error) {
    throw fileError(file, error);
  }
  return Buffer.concat(pieces);
}

/** A path as an archive may hold it: relative, not hidden, and with a rule file's ending. */
function entryOf(file: string): string {
  const parts = nameOf(file).split(/[\\/:]/);
  const path = parts.flatMap((part) => part.replace(/^\.+/, '') || []).join('/');
  return isRuleFile(path) ? path : `${path}.yml`;
}

/**
 * An archive goes as it is. Loose files go together in one, so that the instance sees which ids
 * they share, and finds a correlation's rules whichever file comes first.
 */
export async function uploadsOf(paths: string[]): Promise<Upload[]> {
  const found = await Promise.all(paths.map(async (path) => (path === '-' ? path : filesAt(path))));
  const uploads: Upload[] = [];
  const loose = new Map<string, { file: string; bytes: Buffer }>();
  let size = 0;
  for (const file of new Map(found.flat().map((name) => [resolve(name), name])).values()) {
    const bytes = await bytesOf(file);
    const fileName = nameOf(file).slice(-500);
    if (archiveKindOf(bytes)) {
      const inside = (entry: string) => (entry === fileName ? entry : `${nameOf(file)}/${entry}`);
      uploads.push({ bytes, fileName, nameOf: inside });
      continue;
    }
    if ((size += bytes.length) > limits.unpackedRuleBytes)
      throw new Error(`An import may hold up to ${inMiB(limits.unpackedRuleBytes)} of rule files`);
    let entry = entryOf(file);
    while (loose.has(entry)) entry = `_${entry}`;
    loose.set(entry, { file: nameOf(file), bytes });
  }
  if (loose.size > 0) {
    const entries = Object.fromEntries([...loose].map(([entry, { bytes }]) => [entry, bytes]));
    const bytes = zipSync(entries, { level: 1 });
    uploads.push({ bytes, nameOf: (entry) => loose.get(entry)?.file ?? entry });
  }
  if (uploads.length === 0) throw new Error(`There is no rule file in ${paths.join(', ')}`);
  return uploads;
}
