import { eventIdOf } from '@guardianx/collection';
import type { RawBatch, SecurityEvent } from '@guardianx/contracts';
import { parseRecord, type ParseContext } from '@guardianx/parsers';
import { applyWrapper } from './apply-wrapper';

export interface Parsed {
  event: SecurityEvent;
  /** What its sender's repeats of it would share. */
  identity: string | undefined;
}

function metadataOf(batch: RawBatch): Record<string, unknown> {
  const { demo, test, format, integration, backfill } = batch;
  if (demo) return { demo: true };
  if (integration !== undefined) return { integration, ...(backfill && { backfill }) };
  return test ? { isTest: true, format, manual: true } : {};
}

/** Depends on the batch alone, so a replay gives the very same events. */
export function parseBatch(batch: RawBatch): Parsed[] {
  const { source, sourceType, format, header, extractors } = batch;
  const { timezone, dateOrder, receivedAt, writtenAt } = batch;
  const reading = { format, timezone, dateOrder, header, extractors, receivedAt, writtenAt };
  const asLine: ParseContext = { source, sourceType, ...reading, metadata: metadataOf(batch) };
  const asObject: ParseContext = { ...asLine, format: 'json' };
  const objects = new Set(batch.objects);

  return batch.logs.map((log, index) => {
    const parsed = parseRecord(
      log,
      eventIdOf(batch, index),
      objects.has(index) ? asObject : asLine,
    );
    const sender = batch.senders?.[index];
    if (sender) parsed.event.fields['log.source.address'] = sender;
    const wrapper = batch.wrappers?.[index];
    if (wrapper) {
      applyWrapper(parsed.event, wrapper);
      // An integration knows of changes that a record does not show, such as a finding's reopening.
      if (batch.integration === undefined) parsed.identity ??= wrapper.identity;
      else parsed.identity = wrapper.identity;
      const { fields } = parsed.event;
      const isProse = wrapper.isStructured && format === 'auto' && !extractors;
      if (isProse && fields['log.flags'] === 'unparsed') delete fields['log.flags'];
    }
    return parsed;
  });
}
