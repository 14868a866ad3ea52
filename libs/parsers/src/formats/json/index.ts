import { addFlag, emptyReading, type FormatReader } from '../../reading';
import { readVendorRecord } from '../../vendors';
import { flatten, isObject } from './flatten';
import { parseExactly } from './parse-exactly';
import { readUsualNames } from './usual-names';

export const readJson: FormatReader = (text, context) => {
  const record = text.startsWith('{') ? parseExactly(text) : undefined;
  if (!isObject(record)) return undefined;
  const flat = flatten(record, text.length);
  if (!flat) return undefined;

  const reading = emptyReading(typeof record.message === 'string' ? record.message : '');
  reading.fields = flat.fields;
  if (flat.truncated) addFlag(flat.fields, 'fields_truncated');
  if (isObject(record.details)) reading.details = record.details;
  if (isObject(record.metadata)) reading.metadata = record.metadata;
  if (!readVendorRecord(record, reading, context)) readUsualNames(reading, context);
  return reading;
};
