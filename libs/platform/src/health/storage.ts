import type { Db } from 'mongodb';

/** A hosted server may say nothing of its disk. */
export async function storageOf(db: Db) {
  const stats = (await db.stats()) as Partial<Record<string, number>>;
  const { storageSize = 0, indexSize = 0, fsUsedSize = 0, fsTotalSize } = stats;
  return {
    bytes: storageSize + indexSize,
    disk: fsTotalSize ? { usedBytes: fsUsedSize, totalBytes: fsTotalSize } : null,
  };
}
