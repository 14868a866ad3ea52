import { defaultSourceType, ownSource, type Problem } from '@guardianx/contracts';
import { OutboundError } from '@guardianx/platform';
import type { Stream } from '../connector';
import { problemOf } from '../integration-error';
import { longestRetryAfterMs } from '../retry';
import { dayMs, minuteMs } from '../time-windows';
import type { IntegrationRecord } from './integration-record';
import type { Stores } from './stream-sync';

type Named = Pick<Stream, 'id' | 'label'>;

/** Most outages and throttles are over by then. */
const patienceMs = 15 * minuteMs;

/** The log that the shipped rule `failing-integration` makes an alert of. */
const noticeOf = (name: string, stream: Named, since: Date, problem: Problem) => ({
  message: `${name} has failed to collect ${stream.label} since ${since.toISOString()}: ${problem.message}`,
  severity: 'high',
  category: 'System Events',
  'event.action': 'integration_failing',
  'integration.name': name,
  'error.type': problem.kind,
});

/** Records a failure in its stream's health. One that lasts becomes an event, once a day. */
export async function reportFailure(
  { states, seen, logs }: Stores,
  { _id: id, revision, settings }: IntegrationRecord,
  stream: Named,
  error: unknown,
): Promise<void> {
  const askedMs = error instanceof OutboundError ? error.answer.retryAfterMs : undefined;
  const retryAt = askedMs ? new Date(Date.now() + Math.min(askedMs, longestRetryAfterMs)) : null;
  const problem = problemOf(error);
  try {
    const { state } = await states.load(id, stream.id);
    // An earlier revision may have failed before a long pause, or with a secret that is replaced.
    const failingSince = (state.revision === revision ? state.failingSince : null) ?? new Date();
    const news = { revision, problem, lastError: problem, retryAt, failingSince };
    await states.report(id, stream.id, news);
    if (Date.now() - failingSince.getTime() < patienceMs) return;

    const day = Math.floor((Date.now() - failingSince.getTime()) / dayMs);
    const identity = `failing/${id}/${stream.id}/${failingSince.getTime()}/${day}`;
    const record = noticeOf(settings.name, stream, failingSince, problem);
    const notices = await seen.unseen(id, [{ identity, record }]);
    await logs.publish({ source: ownSource, sourceType: defaultSourceType }, notices);
    await seen.remember(id, notices);
  } catch {
    // MongoDB or Kafka is the problem, so there is nowhere to say so. The next failure tries again.
  }
}
