import type { CollectedRecord, Sync } from '@guardianx/collection';
import { isObject } from '@guardianx/parsers';

export const asMicrosoft365 = { source: 'Microsoft 365', sourceType: 'office365' };

export type MicrosoftRecord = Record<string, unknown>;

export interface RecordKind {
  name: string;
  /** A record's id, and then whatever tells apart records that share one. */
  keyOf: (record: MicrosoftRecord) => unknown[];
}

export interface Page {
  records: (CollectedRecord & { record: MicrosoftRecord })[];
  /** Items that are no object, or have no id. */
  malformed: { identity: string }[];
}

export function identify({ name, keyOf }: RecordKind, items: unknown[]): Page {
  const page: Page = { records: [], malformed: [] };
  for (const record of items) {
    const key = isObject(record) ? keyOf(record) : [];
    if (isObject(record) && typeof key[0] === 'string' && key[0] !== '')
      page.records.push({ identity: JSON.stringify([name, ...key]), record });
    else page.malformed.push({ identity: JSON.stringify([name, { record }]) });
  }
  return page;
}

/** Counts what cannot be stored, but once only, since each overlap brings it again. */
export async function skipOnce(
  sync: Sync,
  items: Page['malformed'],
  reason: string,
): Promise<void> {
  const fresh = await sync.unseen(items);
  await sync.remember(fresh);
  await sync.countSkipped(fresh.length, reason);
}

export async function storePage(sync: Sync, page: Page, backfill: boolean): Promise<void> {
  await sync.storeLogs(page.records, { ...asMicrosoft365, backfill });
  await skipOnce(sync, page.malformed, 'It is not an object with an id');
}
