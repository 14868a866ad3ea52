import { mkdir } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { freePort, loopback } from '../ports';
import type { Program, Progress } from '../processes/program';
import { installMongodb } from './install';
import { ensurePrimary, replicaSetName } from './replica-set';

/** An eighth of the memory, within bounds. MongoDB's default is half, as if it were alone. */
const cacheGiB = () => Math.min(Math.max(totalmem() / 2 ** 30 / 8, 0.25), 2);

/** Its warnings are advice for large deployments, so only errors and fatal lines are shown. */
function problemIn(line: string, stream: string): string | undefined {
  if (stream === 'stderr') return line;
  return /^\{"t":\{[^}]*\},"s":"[EF]".*?"msg":(.*)\}$/.exec(line)?.[1];
}

/** Makes `folder` ready for a replica set of one node, which is what transactions need. */
export async function prepareMongodb(
  folder: string,
  progress: Progress,
): Promise<{ address: string; program: Program }> {
  const mongod = await installMongodb(progress);
  await mkdir(folder, { recursive: true });
  const port = await freePort();
  const host = `${loopback}:${port}`;

  return {
    address: `mongodb://${host}/?directConnection=true`,
    program: {
      name: 'mongodb',
      title: 'MongoDB',
      command: mongod,
      args: [
        `--dbpath=${folder}`,
        `--bind_ip=${loopback}`,
        `--port=${port}`,
        '--nounixsocket',
        `--replSet=${replicaSetName}`,
        '--oplogSize=512',
        `--wiredTigerCacheSizeGB=${cacheGiB().toFixed(2)}`,
        '--quiet',
        '--setParameter=diagnosticDataCollectionEnabled=false',
        // Otherwise it lingers for 15 s so that clients can move to another member.
        '--setParameter=shutdownTimeoutMillisForSignaledShutdown=0',
      ],
      readyText: 'Waiting for connections',
      probe: () => ensurePrimary(host),
      problemIn,
    },
  };
}
