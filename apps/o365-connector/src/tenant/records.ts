import type { CollectedRecord, Skip, Sync } from '@guardianx/collection';
import { isObject } from '@guardianx/parsers';

export const asMicrosoft365 = { source: 'Microsoft 365', sourceType: 'office365' };

export type MicrosoftRecord = Record<string, unknown>;

export interface RecordKind {
  name: string;
  /** For how long Microsoft can deliver one, and so also deliver it again. */
  keptDays: number;
  /** A record's id, and then whatever tells apart records that share one. */
  keyOf: (record: MicrosoftRecord) => unknown[];
}

export interface Page {
  records: (CollectedRecord & { record: MicrosoftRecord })[];
  /** Items that are no object, or have no id. */
  malformed: Skip[];
  /** For how long its records must be known again. */
  rememberDays: number;
}

const reason = 'It is not an object with an id';

export function identify({ name, keptDays, keyOf }: RecordKind, items: unknown[]): Page {
  const page: Page = { records: [], malformed: [], rememberDays: keptDays + 3 };
  for (const record of items) {
    const key = isObject(record) ? keyOf(record) : [];
    if (isObject(record) && typeof key[0] === 'string' && key[0] !== '')
      page.records.push({ identity: JSON.stringify([name, ...key]), record });
    else page.malformed.push({ identity: JSON.stringify([name, { record }]), reason });
  }
  return page;
}

export async function storePage(sync: Sync, page: Page, backfill: boolean): Promise<void> {
  await sync.storeLogs(page.records, {
    ...asMicrosoft365,
    backfill,
    rememberDays: page.rememberDays,
  });
  await sync.skipOnce(page.malformed);
}
