import { classify, composeMessage } from '../../naming/classify';
import type { CommonName } from '../../naming/common-names';
import { readPairs, type Pair } from '../../naming/read-pairs';
import { flagTime, hasFlag, type FormatReader, type Reading } from '../../reading';
import { readTime, withDate, type Clock } from '../../time/read-time';
import { readVendorJson } from '../json';
import { nest } from '../nest';
import { splitCells, splitHeader } from './cells';

/** A source with a header may still be sent syslog that carries its rows, or JSON. */
const otherFormat = /^(?:<\d{1,3}>|\{\s*")/;

/** The columns of IIS and of Zeek. Elsewhere, `sport` is the source's port. */
const standardColumns = new Map<string, CommonName>(
  Object.entries({
    's-ip': 'destination.ip',
    's-port': 'destination.port',
    'cs-username': 'user.name',
    'cs-method': 'http.request.method',
    'cs-uri-stem': 'url.path',
    'cs-uri-query': 'url.query',
    'cs(user-agent)': 'user_agent.original',
    'sc-status': 'http.response.status_code',
    'id.orig_h': 'source.ip',
    'id.orig_p': 'source.port',
    'id.resp_h': 'destination.ip',
    'id.resp_p': 'destination.port',
  }).map(([name, meaning]) => [name, { meaning, rank: -1 }]),
);
const dateAndClock = /\d[./-]\w+[./-]\d+,?[ T]\d\d?:\d\d/;

/** Whatever its name and language, a first column of times holds the time of each row. */
function readFirstColumn([first = '', second]: string[], reading: Reading, clock: Clock): void {
  const written = [first, withDate(second ?? '', first)].find(
    (text) => text !== second && text.length < 64 && dateAndClock.test(text),
  );
  if (written === undefined) return;
  reading.time = readTime(written, clock);
  if (reading.time === undefined) flagTime(reading.fields, written);
}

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
  const reading = readPairs(pairs, context, standardColumns);
  if (reading.time === undefined && !hasFlag(reading.fields, 'unreadable_time')) {
    readFirstColumn(cells, reading, context);
  }
  // Only this column shows that an export from Entra's portal holds sign-ins.
  classify(reading, names.includes('Sign-in error code') ? 'sign-in' : '');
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
