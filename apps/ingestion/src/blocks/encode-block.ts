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
import { valuePartOf, type LayoutPart, type StoredParts } from './parts';
import { shortenIds, shortenText, shortenTimes, shortenValues } from './shorthand';
import { termFilterOf } from './term-filter';

/** Brotli's level. A block that will be written again is not worth much work. */
const qualityOf = (part: string, isFinal: boolean) => (!isFinal ? 1 : part === 'text' ? 5 : 2);

export function encodeBlock(events: SecurityEvent[], isFinal = true): BlockHeader & { columns: PackedParts } {
  const times = events.map(({ timestamp }) => Date.parse(timestamp));
  if (times.some(Number.isNaN)) throw new RangeError('An event has no valid timestamp');
  const { facets, facetOfRow } = facetsOf(events);
  const { ids, receivedAt, formats, ...structure } = structureColumnsOf(events);

  const parts: StoredParts = {
    index: { timeSteps: shortenTimes(times), facetOfRow },
    text: shortenText(textColumnsOf(events)),
    origin: { ids: shortenIds(ids), receivedAt, formats },
    layout: {} as LayoutPart,
  };
  const places: Place[] = [];
  const terms = new Set<string>();
  const addTerm = (value: unknown) => isScalar(value) && terms.add(String(value).toLowerCase());

  for (const record of records) {
    const { values, ...layout } = structure[record];
    parts.layout[record] = layout;
    layout.keys.forEach((key, column) => {
      const [distinct, codes] = shortenValues(cell(values, column));
      (parts[valuePartOf(key)] ??= []).push([record, column, [distinct, codes]]);
      places.push({ record, key });
      for (const value of distinct) {
        if (Array.isArray(value)) value.forEach(addTerm);
        else addTerm(value);
      }
    });
  }
  return {
    v: blockFormat,
    count: events.length,
    minTime: Math.min(...times),
    maxTime: Math.max(...times),
    facets: JSON.stringify(facets),
    terms: termFilterOf(places, terms),
    grams: gramFilterOf([...terms, ...textsOf(events)]),
    columns: Object.fromEntries(Object.entries(parts).map(([name, part]) => [name, pack(part, qualityOf(name, isFinal))])),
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
