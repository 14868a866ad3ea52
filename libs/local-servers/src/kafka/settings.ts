import { loopback } from '../ports';

const MiB = 1024 * 1024;

const toProperties = (settings: Record<string, string | number | boolean>) =>
  Object.entries(settings)
    .map(([key, value]) => `${key}=${String(value)}\n`)
    .join('');

export interface KafkaNode {
  id: number;
  port: number;
  controllerPort: number;
}

/** For one of `nodes`, each of which is both broker and controller. */
export function brokerProperties(node: KafkaNode, nodes: KafkaNode[]): string {
  const { id, port, controllerPort } = node;
  const voters = nodes.map((voter) => `${voter.id}@${loopback}:${voter.controllerPort}`);
  const listeners = `PLAINTEXT://${loopback}:${port},CONTROLLER://${loopback}:${controllerPort}`;
  return toProperties({
    'process.roles': 'broker,controller',
    'node.id': id,
    listeners,
    'advertised.listeners': listeners,
    'listener.security.protocol.map': 'PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT',
    'controller.listener.names': 'CONTROLLER',
    'inter.broker.listener.name': 'PLAINTEXT',
    // A static quorum is read from here at each start. A dynamic one would store this run's port.
    'controller.quorum.voters': voters.join(','),
    // Relative to the broker's working folder: this is a list, and a path may hold a comma.
    'log.dirs': 'data',
    'auto.create.topics.enable': false,

    // With no replica to fall back on, a batch is on disk before it is acknowledged.
    ...(nodes.length === 1 && { 'log.flush.interval.messages': 1 }),
    'offsets.topic.replication.factor': Math.min(3, nodes.length),
    'offsets.topic.num.partitions': 2,
    'transaction.state.log.replication.factor': 1,
    'transaction.state.log.min.isr': 1,
    'share.coordinator.state.topic.replication.factor': 1,
    'share.coordinator.state.topic.min.isr': 1,

    // Starting and stopping each take a few heartbeats.
    'broker.heartbeat.interval.ms': 500,
    'group.initial.rebalance.delay.ms': 0,
    // Retention removes whole segments, and recovery after a crash reads the last one.
    'log.segment.bytes': 128 * MiB,
    'log.cleaner.dedupe.buffer.size': 16 * MiB,
    'num.network.threads': 2,
    'num.io.threads': 4,
    'background.threads': 2,
  });
}

export const loggingProperties = toProperties({
  'appender.out.type': 'Console',
  'appender.out.name': 'out',
  'appender.out.layout.type': 'PatternLayout',
  'appender.out.layout.pattern': '%d{ISO8601} %p %m (%c{1})%n',
  'rootLogger.level': 'WARN',
  'rootLogger.appenderRef.out.ref': 'out',
  // The line that says that the broker is ready.
  'logger.server.name': 'kafka.server.KafkaRaftServer',
  'logger.server.level': 'INFO',
});

export const javaOptions = [
  '-Xms128m',
  '-Xmx512m',
  // The broker mostly moves large batches between socket and disk. On a small machine the
  // optimising compiler and a concurrent collector cost more than they give back.
  '-XX:TieredStopAtLevel=1',
  '-XX:+UseSerialGC',
  '-XX:+ExitOnOutOfMemoryError',
  '-XX:-UsePerfData',
  '-Djava.awt.headless=true',
  '-Djava.net.preferIPv4Stack=true',
  '-Dlog4j2.configurationFile=log4j2.properties',
];
