import type { Body, routes, SecurityEvent } from '@guardianx/contracts';
import { parseBatch } from '../normalise/parse-batch';
import { checkExtractors } from '../sources/check-settings';
import { envelopeOf } from './envelope';

/** Takes the pipeline's own path, so that what is shown is what would be stored. */
export function previewEvents({
  logs,
  ...reading
}: Body<typeof routes.previewEvents>): SecurityEvent[] {
  checkExtractors(reading.extractors);
  const envelope = envelopeOf({ ...reading, source: 'preview', receivedAt: Date.now() }, undefined);
  return parseBatch({ ...envelope, id: 'preview', logs }).map(({ event }) => event);
}
