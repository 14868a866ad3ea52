import type { Topic } from '@guardianx/contracts';
import type { Bus } from './bus';
import { pause } from './waiting';

/** Waits until a stage has dealt with what its topic holds now. False if `signal` aborts first. */
export async function drain(
  bus: Bus,
  topic: Topic,
  stage: string,
  signal: AbortSignal,
  askEveryMs = 500,
): Promise<boolean> {
  const ends = await bus.endOffsets(topic);
  while (!signal.aborted) {
    const done = await bus.doneOffsets(topic, stage);
    if (ends.every((end, partition) => end <= (done[partition] ?? 0))) return true;
    await pause(askEveryMs, signal);
  }
  return false;
}
