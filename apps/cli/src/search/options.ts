import {
  instantSchema,
  limits,
  type EventFilterQuery,
  type ExportFormat,
} from '@guardianx/contracts';
import { InvalidArgumentError } from 'commander';
import type { TargetOptions } from '../target/options';

/** Durations are in seconds. */
export interface SearchOptions extends TargetOptions, Omit<EventFilterQuery, 'q'> {
  last?: number;
  fields?: string[];
  limit?: number;
  oldestFirst?: true;
  format?: ExportFormat;
  countBy?: string;
  least?: true;
  saved?: string;
  follow?: true;
  lateness: number;
  timeout?: number;
}

const unitSeconds: Partial<Record<string, number>> = { '': 1, s: 1, m: 60, h: 3600, d: 86_400 };

export function durationArgument(text: string): number {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([a-z]?)$/.exec(text) ?? [];
  const seconds = Number(amount) * (unitSeconds[unit] ?? NaN);
  if (seconds > 0 && seconds <= limits.lastSeconds) return seconds;
  throw new InvalidArgumentError('Use a duration such as 30s, 15m, 12h or 7d, up to 100 years.');
}

export function instantArgument(text: string): string {
  if (instantSchema.safeParse(text).success) return text;
  throw new InvalidArgumentError('Use a date, or a time with a zone: 2026-03-14T09:00:00Z.');
}

/** The API reads a date as its first instant, which would leave out the day that was named. */
export function endArgument(text: string): string {
  return instantArgument(text).includes('T') ? text : `${text}T23:59:59.999Z`;
}

export function countArgument(text: string): number {
  if (/^[1-9]\d{0,14}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Use a whole number of 1 or more.');
}

export function fieldsArgument(text: string, earlier: string[] = []): string[] {
  const fields = [...earlier, ...text.split(',').map((name) => name.trim())];
  if (!fields.includes('') && fields.length <= limits.columns) return fields;
  throw new InvalidArgumentError(`Use up to ${limits.columns} names, with commas between them.`);
}
