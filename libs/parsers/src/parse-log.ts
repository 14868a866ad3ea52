import type { Format, SecurityEvent } from '@guardianx/contracts';
import { extract } from './extractors/extract';
import { formatReaders } from './formats';
import { readRaw } from './formats/raw';
import { addFlag, type ParseContext, type Reading } from './reading';
import { isoText } from './time/iso-text';

/** Any text gives an event: what no format can read is kept as `raw`. */
export const parseLog = (raw: string, id: string, context: ParseContext): SecurityEvent =>
  parseRecord(raw, id, context).event;

/** The event, and the identity by which its vendor's repeats of it can be recognised. */
export function parseRecord(
  raw: string,
  id: string,
  context: ParseContext,
): { event: SecurityEvent; identity: string | undefined } {
  const [format, reading] = read(raw.trimStart(), context);
  if (format === 'raw' || reading.message === '') reading.message = raw;
  if (context.extractors?.length) {
    const matched = extract(reading, context);
    if (!matched && reading.unread !== undefined) addFlag(reading.fields, 'unparsed');
  } else if (format === 'raw' && context.format !== 'raw') addFlag(reading.fields, 'unparsed');

  const event: SecurityEvent = {
    id,
    timestamp: isoText(reading.time ?? context.receivedAt),
    receivedAt: receiptText(context.receivedAt),
    source: context.source,
    sourceType: context.sourceType,
    category: reading.category,
    severity: reading.severity ?? 'informational',
    message: reading.message,
    status: 'active',
    format: reading.format ?? format,
    rawLog: raw,
    metadata: metadataOf(reading, context),
    details: detailsOf(reading),
    fields: reading.fields,
  };
  return { event, identity: reading.identity };
}

function read(text: string, context: ParseContext): [Format, Reading] {
  if (context.format !== 'raw') {
    const named = formatReaders.find(({ format }) => format === context.format);
    const reading = named?.read(text, context);
    if (named && reading) return [named.format, reading];

    for (const other of formatReaders) {
      const detected = other === named ? undefined : other.read(text, context);
      if (detected) return [other.format, detected];
    }
  }
  return ['raw', readRaw(text, context)];
}

// The logs of a batch share their time of receipt.
let lastReceipt = { time: NaN, text: '' };

function receiptText(time: number): string {
  if (time !== lastReceipt.time) lastReceipt = { time, text: isoText(time) };
  return lastReceipt.text;
}

function metadataOf({ metadata }: Reading, context: ParseContext): Record<string, unknown> {
  if (!metadata) return context.metadata;
  const { demo, id, source, sourceType, ...allowed } = metadata;
  return { ...allowed, ...context.metadata };
}

function detailsOf({ fields, details: own }: Reading): Record<string, unknown> {
  const details: Record<string, unknown> = {};
  const user = fields['user.name'];
  const ip = fields['source.ip'];
  const resource = fields['file.path'] ?? fields['group.name'] ?? fields['host.name'];
  const action = fields['event.action'];
  if (user !== undefined) details.user = user;
  if (ip !== undefined) details.ip = ip;
  if (resource !== undefined) details.resource = resource;
  if (action !== undefined) details.action = action;
  return own ? { ...details, ...own } : details;
}
