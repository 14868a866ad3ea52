import type { SecurityEvent } from '@guardianx/contracts';
import { hasFlag, unreadTimeField } from './reading';

/** What a parser could not make out. `kind` is the same for all logs with the same trouble. */
export interface Doubt {
  kind: 'unparsed' | 'unreadable_time';
  text: string;
}

const dayAndMonth = /^(?:0?[1-9]|1[0-2])[/-](?:0?[1-9]|1[0-2])[/-]\d\d/;

function timeDoubt({ fields }: SecurityEvent): string {
  const value = fields[unreadTimeField];
  const time = value === undefined ? 'the time' : `the time "${String(value)}"`;
  if (/ [ACI]ST\b/.test(String(value))) {
    return `${time} could be in several zones, so the time of receipt is used. Name the source's time zone`;
  }
  const [trouble, remedy] = dayAndMonth.test(String(value))
    ? ['could have the day or the month first', 'Set the date order']
    : ['is impossible or ambiguous', 'Write times as in 2026-03-14T09:00:00Z'];
  return `${time} ${trouble}, so the time of receipt is used. ${remedy}`;
}

export function doubtsOf(event: SecurityEvent): Doubt[] {
  const doubts: Doubt[] = [];
  if (hasFlag(event.fields, 'unparsed')) {
    const text =
      event.format === 'raw'
        ? 'no format or extractor reads this log, so it is kept as raw text'
        : 'no extractor matches the message of this log';
    doubts.push({ kind: 'unparsed', text });
  }
  if (hasFlag(event.fields, 'unreadable_time')) {
    doubts.push({ kind: 'unreadable_time', text: timeDoubt(event) });
  }
  return doubts;
}

/** Why a log counts as not understood, or undefined if it was. */
export const parseFailure = (event: SecurityEvent): string | undefined =>
  event.fields['log.flags'] === undefined ? undefined : doubtsOf(event)[0]?.text;
