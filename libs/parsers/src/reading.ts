import type { Fields, Format, FormatChoice, Severity } from '@guardianx/contracts';

export interface ParseContext {
  source: string;
  sourceType: string;
  format: FormatChoice;
  /** An IANA name, for times that carry no zone. The default is UTC. */
  timezone?: string;
  /** The header line, for a log that is a row of CSV. */
  header?: string;
  /** A source's own regular expressions. */
  extractors?: readonly string[];
  /** Milliseconds since 1970. */
  receivedAt: number;
  /** Shared by the events, not copied. */
  metadata: Record<string, unknown>;
}

/** What a format has understood of one log. `parseLog` fills in whatever is left undefined. */
export interface Reading {
  time: number | undefined;
  message: string;
  severity: Severity | undefined;
  category: string | undefined;
  fields: Fields;
  /** That of the record inside, where one format carries another. */
  format?: Format;
  /** The vendor's record id, and its update time where records change. Repeats are stored once. */
  identity?: string;
  /** The sender's own details and metadata. */
  details?: Record<string, unknown>;
  metadata?: Record<string, unknown>;
}

/** Answers undefined for a log that is not in its format. */
export type FormatReader = (text: string, context: ParseContext) => Reading | undefined;

/** A reading with every common property present, so that all readings share one shape. */
export function emptyReading(message: string): Reading {
  return { time: undefined, message, severity: undefined, category: undefined, fields: {} };
}

/** A field that is given twice becomes a list, so that neither value is lost. */
export function addField(fields: Fields, name: string, value: string | number | boolean): void {
  const earlier = Object.hasOwn(fields, name) ? fields[name] : undefined;
  if (earlier === undefined) fields[name] = value;
  else if (Array.isArray(earlier)) earlier.push(value);
  else fields[name] = [earlier, value];
}

/** What a parser had to leave out. `rawLog` still has it. */
type Flag = 'unparsed' | 'unreadable_time' | 'fields_truncated';

export function addFlag(fields: Fields, flag: Flag): void {
  addField(fields, 'log.flags', flag);
}

export function hasFlag(fields: Fields, flag: Flag): boolean {
  const flags = fields['log.flags'];
  return Array.isArray(flags) ? flags.includes(flag) : flags === flag;
}
