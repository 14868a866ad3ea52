import { perName } from '../../field-names';
import type { Outcome } from '../meaning';

/** Names and values in the sender's order. A name may come twice. */
export type Pairs = [name: string, value: string][];

/** A Windows event, whichever shape it came in. */
export interface WindowsEvent {
  id: number;
  provider: string | undefined;
  channel: string | undefined;
  computer: string | undefined;
  recordId: string | undefined;
  time: string | undefined;
  /** Windows keeps UTC, but some shippers write the machine's own time. */
  timeIsLocal?: boolean;
  /** Its number or its name. */
  level: string | undefined;
  audit: Outcome | undefined;
  message: string | undefined;
  eventData: Pairs;
  userData: Pairs;
  /** The rest of the header, under `winlog.`. */
  header: Record<string, string | undefined>;
}

const auditSuccess = 0x20000000000000n;
const auditFailure = 0x10000000000000n;

function outcomeOf(keywords: string): Outcome | undefined {
  if (/^(?:-?\d{1,20}|0x[\da-f]{1,16})$/i.test(keywords)) {
    const mask = BigInt(keywords);
    return mask & auditFailure ? 'failure' : mask & auditSuccess ? 'success' : undefined;
  }
  if (/audit[ _]?failure/i.test(keywords)) return 'failure';
  return /audit[ _]?success/i.test(keywords) ? 'success' : undefined;
}

const readKeywords = perName((keywords) => ({ outcome: outcomeOf(keywords) }));

/** Reads the keywords, as a 64-bit mask (signed, in NXLog) or as words. */
export const auditOf = (keywords = ''): Outcome | undefined => readKeywords(keywords).outcome;
