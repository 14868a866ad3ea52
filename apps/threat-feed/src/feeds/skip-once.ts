import type { Sync } from '@guardianx/collection';
import { hash } from 'node:crypto';

export interface Skip {
  /** What was skipped, or the record that held it. */
  record: unknown;
  reason: string;
}

export const digestOf = (value: unknown): string =>
  hash('sha256', JSON.stringify([value]), 'base64url');

const longestReason = 300;

/** A malformed record may have no id, so it is known by all that it holds. */
export function skipOnce(sync: Sync, skips: Skip[]): Promise<void> {
  return sync.skipOnce(
    skips.map(({ record, reason }) => ({
      identity: digestOf([record, reason]),
      reason: reason.slice(0, longestReason),
    })),
  );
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
