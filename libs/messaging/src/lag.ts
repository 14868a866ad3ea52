import type { Topic } from '@guardianx/contracts';
import type { Bus } from './bus';
import { lagBetween } from './kafka/offsets';

export type OffsetReader = Pick<Bus, 'endOffsets' | 'doneOffsets'>;

/** How many of its topic's records a stage has yet to deal with. */
export async function lagOf(bus: OffsetReader, topic: Topic, stage: string): Promise<number> {
  const [ends, done] = await Promise.all([bus.endOffsets(topic), bus.doneOffsets(topic, stage)]);
  return lagBetween(ends, done);
}
