import type { Sync } from '@guardianx/collection';
import { hash } from 'node:crypto';

export interface Skip {
  /** What was skipped, or the record that held it. */
  record: unknown;
  reason: string;
}

export const digestOf = (value: unknown): string =>
  hash('sha256', JSON.stringify([value]), 'base64url');

const rememberDays = 40;
const longestReason = 300;

/** Overlapping reads bring a malformed record again and again, and it is still one record. */
export async function skipOnce(sync: Sync, skips: Skip[]): Promise<void> {
  const fresh = await sync.unseen(
    skips.map(({ record, reason }) => ({ identity: digestOf([record, reason]), reason })),
  );
  await sync.countSkipped(fresh.length, fresh.at(-1)?.reason.slice(0, longestReason) ?? '');
  await sync.remember(fresh, rememberDays);
}

/** Reads each record, and counts those for which `read` gives a reason in place of a value. */
export async function readEach<Given, T extends object>(
  sync: Sync,
  records: Given[],
  read: (record: Given) => T | string,
): Promise<T[]> {
  const values: T[] = [];
  const skips: Skip[] = [];
  for (const record of records) {
    const value = read(record);
    if (typeof value === 'string') skips.push({ record, reason: value });
    else values.push(value);
  }
  await skipOnce(sync, skips);
  return values;
}
