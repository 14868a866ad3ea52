import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { run } from '../install/commands';
import { freePort, loopback } from '../ports';
import type { Program, Progress } from '../processes/program';
import { installKafka } from './install';
import { brokerProperties, javaOptions, loggingProperties } from './settings';

/** Makes `folder` ready for one KRaft node that is both broker and controller. */
export async function prepareKafka(
  folder: string,
  progress: Progress,
): Promise<{ address: string; program: Program }> {
  const { java, classPath } = await installKafka(progress);
  const options = [...javaOptions, '-cp', classPath];
  const port = await freePort();

  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, 'server.properties'), brokerProperties(port, await freePort()));
  await writeFile(join(folder, 'log4j2.properties'), loggingProperties);
  if (!existsSync(join(folder, 'data', 'meta.properties'))) {
    const cluster = `--cluster-id=${randomBytes(16).toString('base64url')}`;
    const format = ['kafka.tools.StorageTool', 'format', '--config=server.properties', cluster];
    await run(java, [...options, ...format], { cwd: folder, signal: progress.signal });
  }

  return {
    address: `${loopback}:${port}`,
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
