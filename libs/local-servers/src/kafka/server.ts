import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../install/commands';
import { freePort, loopback } from '../ports';
import type { Program, Progress } from '../processes/program';
import { installKafka } from './install';
import { brokerProperties, javaOptions, loggingProperties, type KafkaNode } from './settings';

interface Broker {
  address: string;
  program: Program;
}

interface Quorum {
  id: string;
  nodes: KafkaNode[];
}

const newClusterId = () => randomBytes(16).toString('base64url');

async function newNode(id: number): Promise<KafkaNode> {
  return { id, port: await freePort(), controllerPort: await freePort() };
}

async function prepareNode(
  folder: string,
  node: KafkaNode,
  quorum: Quorum,
  progress: Progress,
): Promise<Broker> {
  const { java, classPath } = await installKafka(progress);
  const options = [...javaOptions, '-cp', classPath];

  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'server.properties'), brokerProperties(node, quorum.nodes));
  await writeFile(join(folder, 'log4j2.properties'), loggingProperties);
  if (!existsSync(join(folder, 'data', 'meta.properties'))) {
    const cluster = `--cluster-id=${quorum.id}`;
    const format = ['kafka.tools.StorageTool', 'format', '--config=server.properties', cluster];
    await run(java, [...options, ...format], { cwd: folder, signal: progress.signal });
  }

  return {
    address: `${loopback}:${node.port}`,
    program: {
      name: 'kafka',
      title: 'Kafka',
      command: java,
      args: [...options, 'kafka.Kafka', 'server.properties'],
      cwd: folder,
      readyText: 'Kafka Server started',
      problemIn: (line, stream) =>
        stream === 'stderr' ? line : /^\S+ (?:ERROR|FATAL) (.*)/.exec(line)?.[1],
    },
  };
}

/** Makes `folder` ready for one KRaft node that is both broker and controller. */
export async function prepareKafka(folder: string, progress: Progress): Promise<Broker> {
  const node = await newNode(1);
  return prepareNode(folder, node, { id: newClusterId(), nodes: [node] }, progress);
}

/** The same for three, named `kafka-1` to `kafka-3`. None is ready alone, so start them together. */
export async function prepareKafkaTrio(folder: string, progress: Progress): Promise<Broker[]> {
  const nodes = [await newNode(1), await newNode(2), await newNode(3)];
  const quorum = { id: newClusterId(), nodes };
  const brokers: Broker[] = [];
  for (const node of nodes) {
    const name = `kafka-${node.id}`;
    const { address, program } = await prepareNode(join(folder, name), node, quorum, progress);
    brokers.push({ address, program: { ...program, name, title: `Kafka ${node.id}` } });
  }
  return brokers;
}
