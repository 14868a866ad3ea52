import { isObject } from '@guardianx/parsers';
import type { Position } from './cursor';

type Json = Record<string, unknown>;

const holders =
  'meta metadata pagination paging links page_info pageInfo response_metadata meta.pagination'.split(
    ' ',
  );

/** What APIs call their cursors, and the parameters in which they take them back. */
const cursorNames = Object.entries({
  '@odata.nextLink': 'cursor',
  nextLink: 'cursor',
  next_url: 'cursor',
  next_page_url: 'cursor',
  next_cursor: 'cursor',
  nextCursor: 'cursor',
  nextPageToken: 'pageToken',
  next_page_token: 'page_token',
  NextToken: 'NextToken',
  nextToken: 'nextToken',
  next_token: 'next_token',
  next_page: 'page',
  nextPage: 'page',
  next_offset: 'offset',
  endCursor: 'after',
  after: 'after',
  next: 'cursor',
  cursor: 'cursor',
  '@odata.deltaLink': 'cursor',
});

export function valueAt(record: Json, path: string): unknown {
  if (Object.hasOwn(record, path)) return record[path];
  return path
    .split('.')
    .reduce<unknown>((inner, key) => (isObject(inner) ? inner[key] : undefined), record);
}

/** Looks for each name at the top of an answer, and where APIs gather what concerns paging. */
function* valuesOf(answer: Json, names: string): Generator {
  const places = [answer, ...holders.map((path) => valueAt(answer, path))].filter(isObject);
  for (const name of names.split(' ')) for (const place of places) yield place[name];
}

const numberIn = (answer: Json, names: string) =>
  [...valuesOf(answer, names)].find((value) => typeof value === 'number');

function positionOf(value: unknown, name: string, parameter: string): Position | undefined {
  const text = typeof value === 'string' || typeof value === 'number' ? String(value) : '';
  if (text === '') return undefined;
  // A token in base64 may start with a slash too.
  const isLink =
    /^https?:\/\//.test(text) || (/^[/?]/.test(text) && !/token|cursor|after/i.test(name));
  return isLink ? { link: text } : { token: text, parameter };
}

function namedPosition(answer: Json): Position | undefined {
  for (const [name, parameter] of cursorNames) {
    for (const value of valuesOf(answer, name)) {
      const position = positionOf(value, name, parameter);
      if (position) return position;
    }
  }
  return undefined;
}

/** The way on from an answer that holds `list`, and the server's own word on whether there is more. */
export function findNext(
  answer: Json,
  list: unknown[],
  cursorField: string | undefined,
): { next: Position | undefined; hasMore: boolean | undefined } {
  const said = [...valuesOf(answer, 'has_more hasMore hasNextPage')].find(
    (value) => typeof value === 'boolean',
  );
  if (cursorField !== undefined) {
    const last = list.at(-1);
    const value =
      valueAt(answer, cursorField) ?? (isObject(last) ? valueAt(last, cursorField) : undefined);
    return { next: positionOf(value, cursorField, 'cursor'), hasMore: said };
  }
  const next = namedPosition(answer);
  if (next) return { next, hasMore: said };

  const page = numberIn(answer, 'page current_page');
  const pages = numberIn(answer, 'totalPages total_pages last_page pages');
  const offset = numberIn(answer, 'offset');
  const total = numberIn(answer, 'total total_count totalCount');
  const counted = (parameter: string, value: number, hasMore: boolean) => ({
    next: hasMore ? { token: String(value), parameter } : undefined,
    hasMore,
  });
  if (page !== undefined)
    return counted(
      'page',
      page + 1,
      said ?? (pages === undefined ? list.length > 0 : page < pages),
    );
  if (offset !== undefined) {
    const end = offset + list.length;
    return counted('offset', end, said ?? end < (total ?? (list.length > 0 ? Infinity : 0)));
  }
  return { next: undefined, hasMore: said };
}
