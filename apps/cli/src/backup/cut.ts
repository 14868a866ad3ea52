import { stages, topics, type Topic } from '@guardianx/contracts';
import { pause, type Stretch, type TopicArchive } from '@guardianx/messaging';
import type { ClientSession } from 'mongodb';
import type { Manifest } from './manifest';

/** One moment of an installation: its databases, and what was on its way through Kafka. */
export interface Cut {
  /** Reads through it see that moment. */
  session: ClientSession;
  stretches: Stretch[];
  stages: Manifest['stages'];
}

export const isCompacted = ({ keep }: Topic): boolean => keep === 'latest';

const announcements: Topic[] = [topics.findings, topics.incidents];
const attempts = { choosy: 20, most: 200 };

/**
 * Takes a snapshot while the topics that mirror the databases stand still. A later end could hold an
 * API key that the snapshot lacks, and an earlier one could lack a revocation.
 */
async function snapshotWithEnds(
  archive: TopicArchive,
  existing: Topic[],
  openSnapshot: () => Promise<ClientSession>,
): Promise<{ session: ClientSession; ends: Map<Topic, number[]> }> {
  for (let attempt = 0; attempt < attempts.most; attempt++) {
    // In a storm of alerts there may be no such moment. One announced twice is the lesser evil.
    const still = existing.filter(
      (topic) => isCompacted(topic) || (attempt < attempts.choosy && announcements.includes(topic)),
    );
    const readEnds = () =>
      Promise.all(still.map(async (topic) => [topic, await archive.endOffsets(topic)] as const));
    const before = await readEnds();
    const session = await openSnapshot();
    const after = await readEnds();
    if (after.every(([, ends], at) => String(ends) === String(before[at]?.[1])))
      return { session, ends: new Map(after) };
    await session.endSession();
    await pause(100);
  }
  throw new Error(
    'Access, indicators, the directory or the audit trail never stood still. Try again.',
  );
}

/**
 * The stages' places come before the snapshot and the topics' ends after it. So whatever the snapshot
 * lacks is in the stretches, and what both hold is a replay, which every stage knows to skip.
 */
export async function takeCut(
  archive: TopicArchive,
  existing: Topic[],
  openSnapshot: () => Promise<ClientSession>,
): Promise<Cut> {
  const places: Cut['stages'] = {};
  for (const [stage, topic] of Object.entries(stages)) {
    if (existing.includes(topic))
      places[stage] = { topic: topic.name, done: await archive.doneOffsets(topic, stage) };
  }
  const { session, ends } = await snapshotWithEnds(archive, existing, openSnapshot);

  // Raw logs last, so that no later topic holds what came of a raw record that is left out.
  const rawLast = [...existing.filter((topic) => topic !== topics.rawLogs), topics.rawLogs];
  const stretches: Stretch[] = [];
  for (const topic of rawLast) {
    const readers = Object.values(places).filter((place) => place.topic === topic.name);
    for (const [partition, end] of (
      ends.get(topic) ?? (await archive.endOffsets(topic))
    ).entries()) {
      const unread = Math.min(end, ...readers.map(({ done }) => done[partition] ?? 0));
      stretches.push({ topic, partition, start: isCompacted(topic) ? 0 : unread, end });
    }
  }
  return { session, stretches, stages: places };
}
