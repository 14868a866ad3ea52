import { parseLog } from './parse-log';
import type { ParseContext } from './reading';

const context: ParseContext = {
  source: 's',
  sourceType: 't',
  format: 'auto',
  receivedAt: Date.parse('2026-06-01T12:00:00Z'),
  metadata: {},
};

/** For tests: the event of a log that was received at noon on 1 June 2026. */
export const parse = (raw: string, more: Partial<ParseContext> = {}) =>
  parseLog(raw, 'id', { ...context, ...more });
