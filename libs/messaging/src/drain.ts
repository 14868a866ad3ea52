import { topics, type Topic } from '@guardianx/contracts';
import type { OffsetReader } from './lag';
import { pause } from './waiting';

/** Waits until a stage has dealt with what its topic holds now. False if `signal` aborts first. */
export async function drain(
  bus: OffsetReader,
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

/** For those who ask again and again whether all logs have passed some stages of the events topic. */
export class PipelineDrain {
  /** Where the raw logs ended before the last wait that was seen through. */
  private drainedAt: string | undefined;

  constructor(
    private readonly bus: OffsetReader,
    private readonly stages: string[],
    private readonly askEveryMs: number,
  ) {}

  /** Waits for what has been received so far. With nothing new, that is one question to Kafka. */
  async wait(signal: AbortSignal): Promise<boolean> {
    const { bus, askEveryMs } = this;
    const ends = String(await bus.endOffsets(topics.rawLogs));
    if (ends === this.drainedAt) return true;
    if (!(await drain(bus, topics.rawLogs, 'normalise', signal, askEveryMs))) return false;
    for (const stage of this.stages)
      if (!(await drain(bus, topics.events, stage, signal, askEveryMs))) return false;
    this.drainedAt = ends;
    return true;
  }
}
