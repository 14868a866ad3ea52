import type { LogSource } from '@guardianx/contracts';
import { z } from 'zod';
import { correlationSchema, type Correlation } from './correlation';
import { itemsOf, parseDetection, type Detection } from './detection';
import { scopeOf } from './log-sources/kinds';
import { listsIn } from './placeholders';
import { schemaError, SigmaError, type Path } from './sigma-error';
import { isMap, readAsWritten, readTyped } from './yaml';

interface Named {
  /** By which other documents may refer to it, as well as by its id. */
  name?: string;
}

export interface SigmaRule extends Named {
  kind: 'sigma';
  /** The one that the document gives itself. */
  id?: string;
  logsource: LogSource;
  detection: Detection;
}

export interface SigmaFilter extends Named {
  kind: 'sigma-filter';
  rules: string[] | 'any';
  logsource: LogSource;
  detection: Detection;
}

export interface SigmaCorrelation extends Named {
  kind: 'sigma-correlation';
  correlation: Correlation;
}

export type SigmaDocument = SigmaRule | SigmaFilter | SigmaCorrelation;

type Content = Record<string, unknown>;

const bodies = ['detection', 'correlation', 'filter'];
const logSourceKeys = ['product', 'category', 'service'] as const;

/** Tells a Sigma document, good or bad, from a native rule. */
export const isSigma = (content: unknown): content is Content =>
  isMap(content) &&
  !('requiredPatterns' in content) &&
  [...bodies, 'title', 'action'].some((key) => key in content);

/** `pathOf` gives the place in the document of what the schema complains of. */
export function parseWith<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  pathOf: (path: Path) => Path,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map((it) => ({ ...it, path: pathOf(it.path as Path) }));
  throw schemaError(new z.ZodError(issues));
}

export function textAt(content: Content, key: string, path: Path = [key]): string | undefined {
  const value = content[key] ?? undefined;
  if (value === undefined || typeof value === 'string') return value;
  throw new SigmaError(`${path.join('.')} must be a text`, path);
}

function parseLogSource({ logsource: given }: Content): LogSource {
  if (!isMap(given)) {
    throw new SigmaError('it needs a logsource: a product, category or service', ['logsource']);
  }
  const logsource: LogSource = {};
  for (const key of logSourceKeys) {
    const value = textAt(given, key, ['logsource', key])?.trim();
    if (value) logsource[key] = value;
  }
  // A misspelt key would otherwise let the rule see every event.
  const stray = Object.keys(given).find((key) => key !== 'definition' && !(key in logsource));
  if (stray !== undefined && !scopeOf(logsource)) {
    const reason = 'logsource must name a product, category or service, or hold only a definition';
    throw new SigmaError(reason, ['logsource', stray]);
  }
  return logsource;
}

/** Whether two words are the same, apart from one stretch of up to two letters in each. */
function isSlipOf(word: string, meant: string): boolean {
  const shortest = Math.min(word.length, meant.length);
  let [head, tail] = [0, 0];
  while (head < shortest && word[head] === meant[head]) head++;
  while (head + tail < shortest && word.at(-1 - tail) === meant.at(-1 - tail)) tail++;
  return Math.max(word.length, meant.length) - head - tail <= 2;
}

/**
 * A log source may have keys of its author's own, but a misspelt one lets the rule see other kinds
 * of events. A rule that is stored already is not held to this.
 */
export function checkLogSourceKeys({ logsource }: Content): void {
  const keys = Object.keys(isMap(logsource) ? logsource : {});
  for (const meant of logSourceKeys.filter((key) => !keys.includes(key))) {
    const slip = keys.find((key) => isSlipOf(key.toLowerCase(), meant));
    if (slip)
      throw new SigmaError(`logsource has "${slip}": write "${meant}"`, ['logsource', slip]);
  }
}

function parseFilter(content: Content): SigmaFilter {
  const { rules: given, ...rest } = isMap(content.filter) ? content.filter : {};
  const rules = [given].flat();
  if (rules.length === 0 || !rules.every((rule) => typeof rule === 'string')) {
    throw new SigmaError('filter.rules must list ids or names, or be "any"', ['filter', 'rules']);
  }
  return {
    kind: 'sigma-filter',
    rules: typeof given === 'string' && given.toLowerCase() === 'any' ? 'any' : rules,
    logsource: parseLogSource(content),
    detection: parseDetection(rest, 'filter'),
  };
}

function parseCorrelation({ correlation: given }: Content, source: string): SigmaCorrelation {
  const typed = readTyped(source) as Content;
  const { generate = typed.generate, condition } = isMap(typed.correlation)
    ? typed.correlation
    : {};
  // Names are as written, since a rule may be called 4625. A key that is left empty is left out.
  const filled = (map: Content) =>
    Object.fromEntries(Object.entries(map).filter(([, it]) => it !== null));
  const value = isMap(given) ? filled({ ...given, generate, condition }) : given;
  const correlation = parseWith(correlationSchema, value, (path) => ['correlation', ...path]);
  return { kind: 'sigma-correlation', correlation };
}

/** `content` is what `readAsWritten` makes of `source`. */
export function documentOf(content: unknown, source: string): SigmaDocument {
  if (!isMap(content)) throw new SigmaError('a Sigma document is a map of keys and values');
  if ('action' in content) {
    const reason =
      'Sigma no longer has "action: global", "reset" and "repeat". Write each rule whole';
    throw new SigmaError(reason, ['action']);
  }
  const [body, second] = bodies.filter((key) => key in content);
  if (body === undefined || second !== undefined) {
    throw new SigmaError('it needs exactly one of detection, correlation and filter');
  }
  const name = textAt(content, 'name');
  if (body === 'filter') return { name, ...parseFilter(content) };
  if (body === 'correlation') return { name, ...parseCorrelation(content, source) };
  return {
    kind: 'sigma',
    name,
    id: textAt(content, 'id'),
    logsource: parseLogSource(content),
    detection: parseDetection(content.detection, 'detection'),
  };
}

/** Reads a document's structure, and throws the reason where it has none. */
export const parseSigma = (source: string): SigmaDocument =>
  documentOf(readAsWritten(source), source);

/** Every change to a set of rules asks this of each of them. */
const listsByDocument = new WeakMap<SigmaDocument, string[]>();

export function listsNeededBy(document: SigmaDocument): string[] {
  if (document.kind === 'sigma-correlation') return [];
  let lists = listsByDocument.get(document);
  if (!lists) {
    const items = itemsOf(document.detection).filter(({ treatment }) => treatment.hasPlaceholders);
    lists = [...new Set(items.flatMap(({ values }) => values.flatMap((it) => listsIn(it ?? ''))))];
    listsByDocument.set(document, lists);
  }
  return lists;
}

/** A UUID is the same in either letter case, and a name is not. */
export const refersTo = (
  reference: string,
  { id, name }: { id?: string; name?: string },
): boolean => reference === name || reference.toLowerCase() === id?.toLowerCase();

/** The filter must name the rule, and the rule's log source must lie within the filter's. */
export function filterApplies(filter: SigmaFilter, rule: SigmaRule, ruleId: string): boolean {
  const [outer, inner] = [scopeOf(filter.logsource), scopeOf(rule.logsource)];
  return (
    (filter.rules === 'any' ||
      filter.rules.some((it) => refersTo(it, rule) || refersTo(it, { id: ruleId }))) &&
    logSourceKeys.every((key) => outer?.[key] === undefined || outer[key] === inner?.[key])
  );
}
