import {
  cell,
  isScalar,
  shortenIds,
  structureColumnsOf,
  type SecurityEvent,
} from '@guardianx/contracts';
import { deflate } from '@guardianx/platform/packing';
import { blockFormat, type BlockHeader, type PackedParts } from './block';
import { facetsOf } from './facets';
import { records, type Place } from './field-places';
import { gramFilterOf } from './gram-filter';
import { toLines } from './lines';
import { outlineOf } from './log-outline';
import { valuePartOf, type JsonParts, type LayoutPart } from './parts';
import { shortenTimes } from './shorthand';
import { termFilterOf } from './term-filter';

import { codeValues, writeValues, type CodedColumn } from './values-part';

/** Of Brotli. Level 5 would save a twentieth of the disk, for three times the work. */
const quality = 2;

export function encodeBlock(events: SecurityEvent[]): BlockHeader & { columns: PackedParts } {
  const times = events.map(({ timestamp }) => Date.parse(timestamp));
  if (times.some(Number.isNaN)) throw new RangeError('An event has no valid timestamp');
  const { facets, facetOfRow } = facetsOf(events);
  const { ids, receivedAt, formats, ...structure } = structureColumnsOf(events);

  const layout = {} as LayoutPart;
  const columnsOfPart = new Map<string, CodedColumn[]>();
  const places: Place[] = [];
  const terms = new Set<string>();
  const addTerm = (value: unknown) => isScalar(value) && terms.add(String(value).toLowerCase());

  for (const record of records) {
    const { values, ...rest } = structure[record];
    layout[record] = rest;
    rest.keys.forEach((key, column) => {
      const coded = { record, column, ...codeValues(cell(values, column)) };
      const part = valuePartOf(key);
      if (!columnsOfPart.get(part)?.push(coded)) columnsOfPart.set(part, [coded]);
      places.push({ record, key });
      for (const value of coded.distinct) {
        if (Array.isArray(value)) value.forEach(addTerm);
        else addTerm(value);
      }
    });
  }

  const jsonParts: JsonParts = {
    index: { timeSteps: shortenTimes(times), facetOfRow },
    origin: { ids: shortenIds(ids), receivedAt, formats },
    layout,
  };
  const columns: PackedParts = {};
  const add = (name: string, text: string) => (columns[name] = deflate(text, quality));
  add('messages', toLines(events.map(({ message }) => message)));
  add('outlines', toLines(events.map(outlineOf)));
  for (const [name, part] of Object.entries(jsonParts)) add(name, JSON.stringify(part));
  for (const [name, coded] of columnsOfPart) add(name, writeValues(coded));

  return {
    v: blockFormat,
    count: events.length,
    minTime: Math.min(...times),
    maxTime: Math.max(...times),
    facets: JSON.stringify(facets),
    terms: termFilterOf(places, terms),
    grams: gramFilterOf([...terms, ...textsOf(events)]),
    columns,
  };
}

function textsOf(events: SecurityEvent[]): string[] {
  const texts: string[] = [];
  for (const event of events) {
    const [rawLog, message] = [event.rawLog.toLowerCase(), event.message.toLowerCase()];
    texts.push(rawLog);
    if (!rawLog.includes(message)) texts.push(message);
  }
  return texts;
}
