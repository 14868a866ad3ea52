import {
  cell,
  isScalar,
  structureColumnsOf,
  textColumnsOf,
  type SecurityEvent,
} from '@guardianx/contracts';
import { pack } from '@guardianx/platform/packing';
import { blockFormat, type BlockHeader, type PackedParts } from './block';
import { facetsOf } from './facets';
import { records, type Place } from './field-places';
import { gramFilterOf } from './gram-filter';
import { valuePartOf, type IndexPart, type OriginPart, type StoredColumn } from './parts';
import { termFilterOf } from './term-filter';

function withoutRepeats(values: unknown[]): [distinct: unknown[], codes: number[]] {
  const codeOfValue = new Map<unknown, number>();
  const codes = values.map((value) => {
    const code = codeOfValue.get(value) ?? 0;
    if (code === 0) codeOfValue.set(value, codeOfValue.size + 1);
    return code;
  });
  return [[...codeOfValue.keys()], codes];
}

export function encodeBlock(events: SecurityEvent[]): BlockHeader & { columns: PackedParts } {
  const times = events.map(({ timestamp }) => Date.parse(timestamp));
  if (times.some(Number.isNaN)) throw new RangeError('An event has no valid timestamp');
  const { facets, facetOfRow } = facetsOf(events);
  const { ids, receivedAt, formats, ...structure } = structureColumnsOf(events);

  const layout: Record<string, object> = {};
  const valueParts: Record<string, StoredColumn[]> = {};
  const places: Place[] = [];
  const terms = new Set<string>();
  const addTerm = (value: unknown) => isScalar(value) && terms.add(String(value).toLowerCase());
  for (const record of records) {
    const { values, ...rest } = structure[record];
    layout[record] = rest;
    rest.keys.forEach((key, column) => {
      const [distinct, codes] = withoutRepeats(cell(values, column));
      (valueParts[valuePartOf(key)] ??= []).push([record, column, distinct, codes]);
      places.push({ record, key });
      for (const value of distinct) if (Array.isArray(value)) value.forEach(addTerm); else addTerm(value);
    });
  }

  const timeSteps = times.map((time, row) => time - (times[row - 1] ?? 0));
  const parts = {
    index: { timeSteps, facetOfRow } satisfies IndexPart,
    text: textColumnsOf(events),
    origin: { ids, receivedAt, formats } satisfies OriginPart,
    layout,
    ...valueParts,
  };
  return {
    v: blockFormat,
    count: events.length,
    minTime: Math.min(...times),
    maxTime: Math.max(...times),
    facets: JSON.stringify(facets),
    terms: termFilterOf(places, terms),
    grams: gramFilterOf([...terms, ...textsOf(events)]),
    columns: Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, pack(part)])),
  };
}

function textsOf(events: SecurityEvent[]): string[] {
  const texts: string[] = [];
  for (const event of events) {
    const [rawLog, message] = [event.rawLog.toLowerCase(), event.message.toLowerCase()];
    texts.push(rawLog);
    if (!rawLog.endsWith(message)) texts.push(message);
  }
  return texts;
}
