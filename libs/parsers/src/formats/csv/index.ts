import { classify, composeMessage } from '../../naming/classify';
import { readPairs, type Pair } from '../../naming/read-pairs';
import type { FormatReader } from '../../reading';
import { readVendorJson } from '../json';
import { nest } from '../nest';
import { splitCells, splitHeader } from './cells';

/** A source with a header may still be sent syslog that carries its rows, or JSON. */
const otherFormat = /^(?:<\d{1,3}>|\{\s*")/;

// The rows of a batch share their header.
let last = { header: '', ...splitHeader('') };

export const readCsv: FormatReader = (text, context) => {
  const { header } = context;
  if (header === undefined || otherFormat.test(text)) return undefined;
  if (header !== last.header) last = { header, ...splitHeader(header.replace(/^\uFEFF/, '')) };
  const { delimiter, names } = last;
  const cells = splitCells(text, delimiter);
  if (cells.length === 1 && names.length > 1) return undefined;

  // An empty name is as good as none.
  const nameAt = (index: number) => (names[index] ?? '') || `column_${index + 1}`;
  const pairs = cells.map((cell, index): Pair => [nameAt(index), cell]);
  const reading = readPairs(pairs, context);
  classify(reading);
  reading.message ||= composeMessage(reading.fields);
  // Splunk's exports have the whole log in one column.
  reading.unread = pairs.find(([name]) => name === '_raw')?.[1].trim();

  // So do Microsoft Purview's, as JSON.
  for (const cell of cells) {
    const record = cell.startsWith('{') ? readVendorJson(cell, context) : undefined;
    if (record) return nest(reading, record);
  }
  return reading;
};
