import type { Topic } from '@guardianx/contracts';
import type { Admin } from 'kafkajs';
import { maxRecordBytes } from './codec';

const hourMs = 3600 * 1000;

function settingsOf(
  { keep, segmentBytes }: Topic,
  replicas: number,
): Record<string, string | number> {
  return {
    // Room for a dead letter, which wraps a whole record.
    'max.message.bytes': maxRecordBytes + 64 * 1024,
    'min.insync.replicas': replicas === 3 ? 2 : 1,
    ...(segmentBytes && { 'segment.bytes': segmentBytes }),
    ...(keep === 'latest'
      ? { 'cleanup.policy': 'compact' }
      : // Kafka deletes whole segments only, so they must roll well within the retention.
        { 'retention.ms': keep * hourMs, 'segment.ms': Math.min(keep, 24) * hourMs }),
  };
}

/** Creates what is missing, leaves what exists as it is, and gives each topic's partition count. */
export async function createTopics(
  admin: Admin,
  wanted: Map<string, Topic>,
  partitions: number,
): Promise<Map<string, number>> {
  const existing = new Set(await admin.listTopics());
  const missing = [...wanted].filter(([name]) => !existing.has(name));
  if (missing.length > 0) {
    const replicas = Math.min(3, (await admin.describeCluster()).brokers.length);
    await admin.createTopics({
      waitForLeaders: false,
      topics: missing.map(([name, topic]) => ({
        topic: name,
        numPartitions: topic.partitioned ? partitions : 1,
        replicationFactor: replicas,
        configEntries: Object.entries(settingsOf(topic, replicas)).map(([name, value]) => ({
          name,
          value: String(value),
        })),
      })),
    });
  }
  const { topics } = await admin.fetchTopicMetadata({ topics: [...wanted.keys()] });
  return new Map(topics.map(({ name, partitions }) => [name, partitions.length]));
}
