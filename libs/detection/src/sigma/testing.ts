import type { LogSource, SecurityEvent } from '@guardianx/contracts';
import { parseLog } from '@guardianx/parsers';
import { Matcher } from '../matcher/matcher';
import type { Selector } from '../matcher/selector';
import { selectorOfSigma } from './compile';
import { parseSigma, type SigmaRule } from './document';

/** The event of a raw log, or of a record as JSON. */
export const parsed = (log: string | object, sourceType = 'siem-generic'): SecurityEvent =>
  parseLog(typeof log === 'string' ? log : JSON.stringify(log), '1', {
    source: 'test',
    sourceType,
    format: 'auto',
    receivedAt: Date.UTC(2026, 2, 15),
    metadata: {},
  });

/** A rule with one search, which is given in YAML's flow style. */
export const ruleWith = (search: string, logsource: LogSource = {}): string =>
  `title: T\nlogsource: ${JSON.stringify(logsource)}\ndetection:\n  a: ${search}\n  condition: a\n`;

export const selectorFrom = (source: string, lists: Record<string, string[]> = {}): Selector =>
  selectorOfSigma(parseSigma(source) as SigmaRule, {
    filters: [],
    lists: new Map(Object.entries(lists)),
  });

/** Whether an event matches, where the index and the plain test agree on it. */
export function verdict(selector: Selector, event: SecurityEvent): boolean | 'disputed' {
  const matches = selector.matches(event);
  return matches === (new Matcher([selector]).match(event).length === 1) ? matches : 'disputed';
}
