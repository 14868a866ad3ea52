import { bloomFilterOf, hashTerm, mayHaveTerm } from './bloom-filter';
import { isWholeColumn, placesOf, type Place } from './field-places';

/** False only when no event of the block can match. */
export type TermProbe = (format: number, filter: Uint8Array) => boolean;

const termOfPlace = ({ record, key }: Place) => `\0${record}.${key}`;

/**
 * Holds the name of each column, and each value in lower case. A value is held without its field,
 * since a log's address or user is in several.
 */
export function termFilterOf(places: Place[], values: Iterable<string>): Buffer {
  return bloomFilterOf([...places.map(termOfPlace), ...values]);
}

/** Format 1 held the values of these fields alone, each with its field. */
const firstFormatFields = ['source.ip', 'destination.ip', 'user.name', 'host.name'];

/** Asks for a field, with some value or with one that `equals` this. Not every field can be asked for. */
export function termProbe(field: string, equals: string | undefined): TermProbe | undefined {
  const places = placesOf(field).map((place) => hashTerm(termOfPlace(place)));
  if (places.length === 0) return undefined;

  // Numbers have several spellings (7, 7.0), all of which an equality accepts.
  const asNumber = Number.isNaN(Number(equals)) ? [] : [String(Number(equals)).toLowerCase()];
  const spellings = equals === undefined ? [] : [...new Set([equals.toLowerCase(), ...asNumber])];
  const values = isWholeColumn(field) ? spellings.map(hashTerm) : [];
  const firstFormat =
    equals !== undefined && firstFormatFields.includes(field)
      ? hashTerm(`${field}=${asNumber.length > 0 ? Number(equals) : equals.toLowerCase()}`)
      : undefined;

  return (format, filter) => {
    if (format === 1) return !firstFormat || mayHaveTerm(filter, firstFormat);
    return (
      (values.length === 0 || values.some((hash) => mayHaveTerm(filter, hash))) &&
      places.some((hash) => mayHaveTerm(filter, hash))
    );
  };
}
