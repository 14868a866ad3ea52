import {
  defaultColumns,
  fieldNameSchema,
  instantSchema,
  limits,
  severities,
  subjects,
  type EventFilterQuery,
  type SearchOrder,
} from '@guardianx/contracts';
import { defaultPreset, isSliding, toSearchRange, type TimeRange } from '../events/time-range';

export const filterNames = ['severity', 'category', 'source', 'sourceType', 'subject'] as const;
export type FilterName = (typeof filterNames)[number];

export interface Around {
  id: string;
  timestamp: string;
  /** Narrows the neighbours, such as to one host's. */
  q?: string;
}

export interface SearchState extends Pick<EventFilterQuery, 'q' | FilterName> {
  range: TimeRange;
  columns: string[];
  order: SearchOrder;
  view: 'events' | 'counts' | 'chart';
  groupBy: string;
  sort: 'most' | 'least';
  live: boolean;
  around?: Around;
  /** The id of the saved search that this one began as. */
  saved?: string;
}

export const blankSearch: SearchState = {
  range: defaultPreset,
  columns: defaultColumns,
  order: 'newest',
  view: 'events',
  groupBy: 'source',
  sort: 'most',
  live: false,
};

export const noFilters = Object.fromEntries(filterNames.map((name) => [name, undefined]));

const isFieldName = (name: string) => fieldNameSchema.safeParse(name).success;
const isInstant = (text: string) => instantSchema.safeParse(text).success;

/** Whatever makes no sense in the URL falls back to its default, and the rest stands. */
export function readState(params: URLSearchParams): SearchState {
  const text = (name: string, isValid: (text: string) => boolean = Boolean) =>
    params.getAll(name).find(isValid);
  const oneOf = <T extends string>(name: string, choices: readonly T[]) =>
    choices.find((choice) => choice === params.get(name));
  // An offset's `+` reads as a space, unless whoever made the link escaped it.
  const instant = (name: string) =>
    [params.get(name)?.replace(/ (?=\d\d:\d\d$)/, '+') ?? ''].find(isInstant);

  const [from, to] = [instant('from'), instant('to')];
  const range = (from ?? to) ? { from, to } : params.getAll('range').find(isSliding);
  const columns = [...new Set(params.getAll('column').filter(isFieldName))];
  const order = oneOf('order', ['oldest']) ?? 'newest';
  const [id, timestamp] = [text('around'), instant('at')];

  return {
    q: text('q'),
    severity: oneOf('severity', severities),
    category: text('category'),
    source: text('source'),
    sourceType: text('sourceType'),
    subject: oneOf('subject', subjects),
    range: range ?? blankSearch.range,
    columns: columns.length > 0 ? columns.slice(0, limits.columns) : blankSearch.columns,
    order,
    view: oneOf('view', ['counts', 'chart']) ?? 'events',
    groupBy: text('groupBy', isFieldName) ?? blankSearch.groupBy,
    sort: oneOf('sort', ['least']) ?? 'most',
    // Only the newest end of a range that is still open can be followed.
    live: params.get('live') === '1' && order === 'newest' && to === undefined,
    around: id && timestamp ? { id, timestamp, q: text('aroundQuery') } : undefined,
    saved: text('saved'),
  };
}

/** The address of a search. Defaults are left out. */
export function searchUrl(given: Partial<SearchState>): string {
  const { range, columns, live, around, ...rest } = { ...blankSearch, ...given };
  const params = new URLSearchParams();
  const add = (name: string, value: string | undefined) => value && params.append(name, value);

  for (const name of ['q', ...filterNames] as const) add(name, rest[name]);
  if (typeof range !== 'string') for (const end of ['from', 'to'] as const) add(end, range[end]);
  // `saved` with nothing beside it means "open that search".
  else if (range !== blankSearch.range || rest.saved) add('range', range);
  if (JSON.stringify(columns) !== JSON.stringify(blankSearch.columns)) {
    for (const column of columns) add('column', column);
  }
  for (const name of ['order', 'view', 'groupBy', 'sort'] as const) {
    if (rest[name] !== blankSearch[name]) add(name, rest[name]);
  }
  if (live) add('live', '1');
  add('around', around?.id);
  add('at', around?.timestamp);
  add('aroundQuery', around?.q);
  add('saved', rest.saved);
  return params.size > 0 ? `/search?${params.toString()}` : '/search';
}

/** Which events a search is about, as the API takes it. */
export function filterOf(state: SearchState) {
  const { q, severity, category, source, sourceType, subject, range } = state;
  return { q, severity, category, source, sourceType, subject, ...toSearchRange(range) };
}

/** The change that starts a live tail: newest first, in a range with no end. */
export function following({ range }: SearchState): Partial<SearchState> {
  const isOpen = typeof range === 'string' || range.to === undefined;
  return { live: true, order: 'newest', range: isOpen ? range : blankSearch.range };
}
