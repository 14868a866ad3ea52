import { topics } from '@guardianx/contracts';
import { eventually, openDatabase, uniqueNamespace } from '@guardianx/testing';
import { Logger } from '@nestjs/common';
import { Kafka, logLevel, Partitioners } from 'kafkajs';
import { Bus } from './bus';
import { KafkaUnavailableError } from './errors';
import { Follower } from './follower';
import { Outbox } from './mongo/outbox';
import { inTransaction } from './mongo/transaction';

Logger.overrideLogger(false);

const brokers = process.env.KAFKA_BROKERS.split(',');
// Its records are the simplest: one string.
const topic = topics.access;
const records = (...texts) => texts.map((sealed) => ({ key: sealed, value: { sealed } }));
const textsOf = ({ records }) => records.map(({ value }) => value.sealed);

let bus, namespace, started;

beforeEach(async () => {
  namespace = uniqueNamespace();
  started = [];
  bus = new Bus({ brokers, namespace, partitions: 1 });
  await bus.connect();
});

afterEach(async () => {
  await Promise.all(started.map((subscription) => subscription.stop()));
  await bus.close();
});

function subscribe(subscription, handler) {
  started.push(bus.subscribe({ stage: 'test', ...subscription }, handler));
  return started.at(-1);
}

it('retries a passing failure without moving on, and resumes where it stopped', async () => {
  await bus.publish(topic, records('a', 'b'));
  const seen = [];
  let failures = 2;
  const handler = (delivery) => {
    if (failures-- > 0) throw new Error('the database is away');
    seen.push(...textsOf(delivery));
  };
  const first = subscribe({ topic }, handler);
  await eventually(() => expect(seen).toEqual(['a', 'b']));
  await first.stop();

  await bus.publish(topic, records('c'));
  subscribe({ topic }, handler);
  await eventually(() => expect(seen).toEqual(['a', 'b', 'c']));
});

it('sets aside what cannot be decoded or handled, and goes on', async () => {
  await bus.publish(topic, records('a', 'poison'));
  const stranger = new Kafka({ brokers, logLevel: logLevel.NOTHING }).producer({
    createPartitioner: Partitioners.DefaultPartitioner,
  });
  await stranger.connect();
  await stranger.send({
    topic: `${namespace}.${topic.name}`,
    messages: [{ key: 'k', value: '{oops' }],
  });
  await stranger.disconnect();
  await bus.publish(topic, records('b'));

  const [seen, letters] = [[], []];
  subscribe({ topic }, (delivery) => {
    // kafkajs stops a consumer for good at this kind of error.
    if (textsOf(delivery).includes('poison')) throw new TypeError('a bug');
    seen.push(...textsOf(delivery));
  });
  subscribe(
    { topic: topics.deadLetters, stage: 'letters' },
    ({ records }) => void letters.push(...records.map(({ value }) => value)),
  );

  await eventually(() => expect([seen, letters.length]).toEqual([['a', 'b'], 2]));
  expect(letters).toMatchObject([
    { topic: topic.name, offset: 1, stage: 'test', reason: 'a bug' },
    {
      offset: 2,
      reason: expect.stringContaining('Not a record of access.v1'),
      value: btoa('{oops'),
    },
  ]);
});

it('halves a delivery that keeps failing for its size', async () => {
  await bus.publish(topic, records('a', 'b', 'c', 'd'));
  const seen = [];
  subscribe({ topic }, (delivery) => {
    if (delivery.records.length > 2) throw new Error('too large for one transaction');
    seen.push(textsOf(delivery));
  });
  await eventually(() =>
    expect(seen).toEqual([
      ['a', 'b'],
      ['c', 'd'],
    ]),
  );
});

it('moves on from a record whose handler blocks for longer than the session lasts', async () => {
  const seen = [];
  await bus.publish(topic, records('slow'));
  subscribe({ topic }, (delivery) => {
    seen.push(...textsOf(delivery));
    // The work itself: it holds the thread, so that no heartbeat can go out.
    if (textsOf(delivery).includes('slow'))
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 12_000);
  });
  await eventually(() => expect(seen).toContain('slow'));
  await bus.publish(topic, records('next'));
  await eventually(() => expect(seen).toEqual(['slow', 'next']));
});

it('keeps the order of more than one request can carry', async () => {
  const texts = Array.from({ length: 6 }, () =>
    Buffer.from(crypto.getRandomValues(new Uint8Array(60_000))).toString('hex'),
  ).flatMap((text) => [1, 2, 3, 4].map((copy) => text + copy));
  await bus.publish(
    topic,
    texts.map((sealed, index) => ({ key: `${index}`, value: { sealed } })),
  );
  const seen = [];
  subscribe({ topic }, (delivery) => void seen.push(...textsOf(delivery)));
  await eventually(() => expect(seen).toHaveLength(texts.length));
  expect(seen).toEqual(texts);
});

it('lets a follower catch up with all that was published', async () => {
  const seen = [];
  const follower = new Follower(bus, topic, 'test', ({ sealed }) => seen.push(sealed));
  started.push(follower);
  for (const text of ['a', 'b']) {
    await bus.publish(topic, records(text));
    await follower.catchUp();
    expect(seen.at(-1)).toBe(text);
  }
});

it('gives a reader from now all that follows its start, and nothing before', async () => {
  await bus.publish(topic, records('before'));
  const seen = [];
  const reader = subscribe(
    { topic, everyReplica: 'from-now' },
    (delivery) => void seen.push(...textsOf(delivery)),
  );
  await reader.positioned;
  await bus.publish(topic, records('after'));
  await eventually(() => expect(seen).toEqual(['after']));
});

it('leaves its group when it is stopped while it waits for records', async () => {
  const reader = subscribe({ topic }, () => undefined);
  await reader.positioned;
  expect(await bus.areRunning(['test'])).toBe(true);
  await reader.stop();
  expect(await bus.areRunning(['test'])).toBe(false);
});

it('announces from the outbox only what was committed, in order, through a failure', async () => {
  const { db, close } = await openDatabase();
  let isDown = true;
  const flaky = {
    publish: (...args) =>
      isDown ? Promise.reject(new KafkaUnavailableError('down')) : bus.publish(...args),
  };
  const [one, other] = [new Outbox(db, flaky), new Outbox(db, flaky)];
  try {
    await inTransaction(db, (session) => one.add(session, topic, records('a')));
    const undone = inTransaction(db, async (session) => {
      await one.add(session, topic, records('never'));
      throw new Error('undone');
    });
    await expect(undone).rejects.toThrow('undone');
    await one.flush();
    await inTransaction(db, (session) => other.add(session, topic, records('b', 'c')));
    isDown = false;
    await Promise.all([one.flush(), other.flush()]);

    expect(await bus.endOffsets(topic)).toEqual([3]);
    const seen = [];
    subscribe({ topic }, (delivery) => void seen.push(...textsOf(delivery)));
    await eventually(() => expect(seen).toEqual(['a', 'b', 'c']));
  } finally {
    await close();
  }
});
