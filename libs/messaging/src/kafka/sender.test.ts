import { KafkaJSConnectionError, Partitioners } from 'kafkajs';
import createProducer from 'kafkajs/src/producer';
import { Sender } from './sender';

const silent = { namespace: () => silent, debug() {}, info() {}, warn() {}, error() {} };

/** The real producer of kafkajs, before brokers 0 and 1. Each leads the partition of its number. */
function twoBrokers(beforeWriting) {
  const leaders = [0, 1];
  const written = [];
  const brokers = leaders.map((nodeId) => ({
    nodeId,
    initProducerId: async () => ({ producerId: 1, producerEpoch: 0 }),
    async produce({ topicData }) {
      await beforeWriting(nodeId, leaders);
      for (const { partition, messages } of topicData.flatMap(({ partitions }) => partitions))
        written.push(...messages.map(({ value }) => `${partition}:${value}`));
      return { topics: [] };
    },
  }));
  const nothing = async () => undefined;
  const cluster = {
    connect: nothing,
    disconnect: nothing,
    refreshMetadata: nothing,
    refreshMetadataIfNecessary: nothing,
    addMultipleTargetTopics: nothing,
    isConnected: () => true,
    findControllerBroker: async () => brokers[0],
    findBroker: async ({ nodeId }) => brokers[nodeId],
    findTopicPartitionMetadata: () =>
      leaders.map((leader, partitionId) => ({ leader, partitionId })),
    findLeaderForPartitions: (_topic, partitions) =>
      partitions.reduce(
        (led, it) => ({ ...led, [leaders[it]]: [...(led[leaders[it]] ?? []), Number(it)] }),
        {},
      ),
  };
  const kafka = { producer: (options) => createProducer({ ...options, cluster, logger: silent }) };
  return { sender: new Sender(kafka), written };
}

const outgoing = (value, place) => ({
  topic: 'logs',
  partitions: 2,
  message: { value: Buffer.from(value), ...place },
});
const both = [outgoing('a', { partition: 0 }), outgoing('b', { partition: 1 })];
const gone = () => new KafkaJSConnectionError('Connection refused');

it('loses nothing when a partition moves to a broker that has already answered', async () => {
  const { sender, written } = twoBrokers((nodeId, leaders) => {
    if (nodeId === 0) return;
    leaders[1] = 0;
    throw gone();
  });
  await sender.send(both);
  expect(written.sort()).toEqual(['0:a', '1:b']);
});

it('doubles nothing when one broker fails while another has yet to answer', async () => {
  let answer;
  const retried = new Promise((resolve) => (answer = resolve));
  let calls = 0;
  const { sender, written } = twoBrokers(async (nodeId) => {
    if (nodeId === 0) return retried;
    if (calls++ === 0) throw gone();
    answer();
  });
  await sender.send(both);
  expect(written.sort()).toEqual(['0:a', '1:b']);
});

it('acknowledges the partitions that were written though another fails', async () => {
  const { sender } = twoBrokers((nodeId, leaders) => {
    if (nodeId === leaders[1]) throw gone();
  });
  // The first goes at once, and the other two wait and travel together.
  const results = await Promise.allSettled([both[0], ...both].map((it) => sender.send([it])));
  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'fulfilled', 'rejected']);
});

it("puts a key where Kafka's own clients would, and spreads the rest", async () => {
  const { sender, written } = twoBrokers(() => undefined);
  const keys = ['a', 'b', 'c', 'd', 'e'];
  const partitionMetadata = [{ leader: 0 }, { leader: 1 }];
  const usual = (key) => Partitioners.DefaultPartitioner()({ partitionMetadata, message: { key } });
  await sender.send([...keys.map((key) => outgoing(key, { key })), outgoing('-'), outgoing('-')]);
  expect(written.sort()).toEqual(
    [...keys.map((key) => `${usual(key)}:${key}`), '0:-', '1:-'].sort(),
  );
});
