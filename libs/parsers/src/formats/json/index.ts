import {
  addFlag,
  emptyReading,
  type FormatReader,
  type ParseContext,
  type Reading,
} from '../../reading';
import { readVendorRecord } from '../../vendors';
import { openEnvelope } from './envelope';
import { flatten, isObject } from './flatten';
import { parseExactly } from './parse-exactly';
import { readUsualNames } from './usual-names';

export const readJson: FormatReader = (text, context) => readObject(text, context, readUnknown);

function readUnknown(reading: Reading, context: ParseContext): Reading {
  readUsualNames(reading, context);
  openEnvelope(reading);
  return reading;
}

/** Reads only the records that a vendor's mapping knows. */
export const readVendorJson: FormatReader = (text, context) =>
  readObject(text, context, () => undefined);

function readObject(
  whole: string,
  context: ParseContext,
  otherwise: (reading: Reading, context: ParseContext) => Reading | undefined,
): Reading | undefined {
  // This is how rsyslog and syslog-ng are told that a message is JSON.
  const text = whole.startsWith('@cee:') ? whole.slice('@cee:'.length).trimStart() : whole;
  const record = text.startsWith('{') ? parseExactly(text) : undefined;
  if (!isObject(record)) return undefined;
  const flat = flatten(record, text.length);
  if (!flat) return undefined;

  const reading = emptyReading(typeof record.message === 'string' ? record.message : '');
  reading.fields = flat.fields;
  if (flat.truncated) addFlag(flat.fields, 'fields_truncated');
  if (isObject(record.details)) reading.details = record.details;
  if (isObject(record.metadata)) reading.metadata = record.metadata;
  return readVendorRecord(record, reading, context) ? reading : otherwise(reading, context);
}
