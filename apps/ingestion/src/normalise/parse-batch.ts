import type { RawBatch, SecurityEvent } from '@guardianx/contracts';
import { parseLog, type ParseContext } from '@guardianx/parsers';
import { eventIdOf } from '../intake/raw-batches';

/** Depends on the batch alone, so a replay gives the very same events. */
export function parseBatch(batch: RawBatch): SecurityEvent[] {
  const { source, sourceType, format, timezone, receivedAt } = batch;
  const metadata = batch.demo ? { demo: true } : {};
  const asLine: ParseContext = { source, sourceType, format, timezone, receivedAt, metadata };
  const asObject: ParseContext = { ...asLine, format: 'json' };
  const objects = new Set(batch.objects);

  return batch.logs.map((log, index) => {
    const event = parseLog(log, eventIdOf(batch, index), objects.has(index) ? asObject : asLine);
    const sender = batch.senders?.[index];
    if (sender) event.fields['log.source.address'] = sender;
    return event;
  });
}
