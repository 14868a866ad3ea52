import type { ConnectionTest } from '@guardianx/contracts';
import type { Stream } from '../connector';
import { IntegrationError, problemOf } from '../integration-error';

/** Somebody is waiting, and OTX takes 30 seconds to say that it has timed out. */
const deadlineMs = 45_000;

export async function testStreams(streams: Stream[]): Promise<ConnectionTest> {
  const signal = AbortSignal.timeout(deadlineMs);
  const tooSlow = new IntegrationError('network', 'The service did not answer in time');
  const results = streams.map(async (stream) => ({
    id: stream.id,
    label: stream.label,
    problem: await stream.check(signal).then(
      () => null,
      (error: unknown) => problemOf(signal.aborted ? tooSlow : error),
    ),
  }));
  return { streams: await Promise.all(results) };
}
