import type { Topic } from '@guardianx/contracts';
import { Logger } from '@nestjs/common';
import kafkajs, { type Admin } from 'kafkajs';
import { maxRecordBytes } from './codec';

/** For topics that do not exist yet. */
export interface TopicLayout {
  partitions: number;
  replicas?: number;
}

const hourMs = 3600 * 1000;

function settingsOf(
  { keep, segmentBytes }: Topic,
  replicas: number,
): Record<string, string | number> {
  return {
    // Room for a dead letter, which wraps a whole record.
    'max.message.bytes': maxRecordBytes + 64 * 1024,
    'min.insync.replicas': replicas >= 3 ? 2 : 1,
    ...(segmentBytes && { 'segment.bytes': segmentBytes }),
    ...(keep === 'latest'
      ? { 'cleanup.policy': 'compact' }
      : // Kafka deletes whole segments only, so they must roll well within the retention.
        { 'retention.ms': keep * hourMs, 'segment.ms': Math.min(keep, 24) * hourMs }),
  };
}

/** How many copies the cluster wants of its own offsets. It says so before its other brokers are up. */
async function ownReplicas(admin: Admin, nodeId: number): Promise<number> {
  const { resources } = await admin.describeConfigs({
    includeSynonyms: false,
    resources: [
      {
        type: kafkajs.ConfigResourceTypes.BROKER,
        name: String(nodeId),
        configNames: ['offsets.topic.replication.factor'],
      },
    ],
  });
  return Number(resources[0]?.configEntries[0]?.configValue ?? 1);
}

/** Throws while brokers are missing, since a topic keeps the replicas that it was made with. */
async function replicasFor(admin: Admin, chosen: number | undefined): Promise<number> {
  const { brokers } = await admin.describeCluster();
  let replicas = chosen ?? 3;
  if (chosen === undefined && brokers.length < replicas) {
    const own = await ownReplicas(admin, brokers[0]?.nodeId ?? 0).catch((cause: unknown) => {
      throw new Error('it does not tell its size. Set KAFKA_REPLICATION_FACTOR', { cause });
    });
    replicas = Math.min(replicas, Math.max(own, brokers.length));
  }
  if (brokers.length >= replicas) return replicas;
  throw new Error(
    `topics need ${replicas} brokers, and it has ${brokers.length}. KAFKA_REPLICATION_FACTOR sets how many`,
  );
}

/** Creates what is missing, leaves what exists as it is, and gives each topic's partition count. */
export async function createTopics(
  admin: Admin,
  wanted: Map<string, Topic>,
  layout: TopicLayout,
): Promise<Map<string, number>> {
  const existing = new Set(await admin.listTopics());
  const missing = [...wanted].filter(([name]) => !existing.has(name));
  if (missing.length > 0) {
    const replicas = await replicasFor(admin, layout.replicas);
    await admin.createTopics({
      waitForLeaders: false,
      topics: missing.map(([name, topic]) => ({
        topic: name,
        numPartitions: topic.partitioned ? layout.partitions : 1,
        replicationFactor: replicas,
        configEntries: Object.entries(settingsOf(topic, replicas)).map(([name, value]) => ({
          name,
          value: String(value),
        })),
      })),
    });
    Logger.log(
      `Created ${missing.length} topics, with a replication factor of ${replicas}`,
      'Kafka',
    );
  }
  const { topics } = await admin.fetchTopicMetadata({ topics: [...wanted.keys()] });
  return new Map(topics.map(({ name, partitions }) => [name, partitions.length]));
}
