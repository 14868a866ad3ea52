import { topics } from '@guardianx/contracts';
import { Logger } from '@nestjs/common';
import { createTopics } from './create-topics';

Logger.overrideLogger(false);

/** The replicas and in-sync replicas of a topic made on a cluster with `up` brokers, meant for `own`. */
async function made({ up, own, replicas }) {
  let topic;
  const admin = {
    listTopics: async () => [],
    describeCluster: async () => ({ brokers: Array(up).fill({ nodeId: 1 }) }),
    describeConfigs: async () => {
      if (own === undefined) throw new Error('Not authorized');
      return { resources: [{ configEntries: [{ configValue: String(own) }] }] };
    },
    createTopics: async (request) => ([topic] = request.topics),
    fetchTopicMetadata: async () => ({ topics: [] }),
  };
  await createTopics(admin, new Map([['events', topics.events]]), { partitions: 1, replicas });
  const inSync = topic.configEntries.find(({ name }) => name === 'min.insync.replicas');
  return [topic.replicationFactor, Number(inSync.value)];
}

it.each([
  [{ up: 1, own: 1 }, [1, 1]],
  [{ up: 2, own: 1 }, [2, 1]],
  [{ up: 5 }, [3, 2]],
  [{ up: 5, replicas: 4 }, [4, 2]],
  [{ up: 3, own: 3, replicas: 1 }, [1, 1]],
])('on %j makes topics with %j', async (cluster, replicas) => {
  expect(await made(cluster)).toEqual(replicas);
});

it.each([
  [{ up: 1, own: 3 }, 'need 3 brokers, and it has 1'],
  [{ up: 1, own: 1, replicas: 2 }, 'need 2 brokers, and it has 1'],
  [{ up: 1 }, 'Set KAFKA_REPLICATION_FACTOR'],
])('on %j makes none yet', async (cluster, reason) => {
  await expect(made(cluster)).rejects.toThrow(reason);
});
