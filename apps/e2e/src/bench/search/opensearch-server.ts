import {
  freePort,
  installFromConda,
  loopback,
  processesOf,
  Supervisor,
} from '@guardianx/local-servers';
import { removeFolder } from '@guardianx/testing';
import { execFileSync } from 'node:child_process';
import { cp, mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { CleanUp } from '../clean-up';

/** OpenSearch does not run as root, so root starts it as the user `nobody`. */
const nobody = 65_534;

const progress = { note: console.error };

/** Starts one node on loopback, with its data in `folder`, and gives its address and process. */
export async function startOpenSearch(
  folder: string,
  cleanUp: CleanUp,
): Promise<{ url: string; pid: number }> {
  const installed = await installFromConda(
    {
      name: 'opensearch-3.5',
      packages: ['opensearch=3.5'],
      missing: 'OpenSearch 3.5',
      otherwise: 'leave the comparison out with --pipeline --no-peer',
    },
    progress,
  );
  const supervisor = await Supervisor.open(folder, progress);
  // It writes among its own files, and `nobody` cannot read root's cache: so it runs from a copy.
  const [copy, data] = [join(folder, 'programs'), join(folder, 'data')];
  cleanUp.add(() => supervisor.stop().then(() => removeFolder(copy)));
  await removeFolder(copy);
  await cp(dirname(installed), copy, { recursive: true, verbatimSymlinks: true });
  await mkdir(data, { recursive: true });

  const port = await freePort();
  const settings = {
    'discovery.type': 'single-node',
    'network.host': loopback,
    'http.port': port,
    'transport.port': await freePort(),
    'path.data': data,
    'cluster.routing.allocation.disk.threshold_enabled': false,
  };
  let command = join(copy, 'bin', 'opensearch');
  let args = Object.entries(settings).map(([name, value]) => `-E${name}=${String(value)}`);
  if (process.getuid?.() === 0) {
    execFileSync('chown', ['-R', `${nobody}:${nobody}`, copy, data]);
    args = [`--reuid=${nobody}`, `--regid=${nobody}`, '--clear-groups', command, ...args];
    command = 'setpriv';
  }

  const url = `http://${loopback}:${port}`;
  progress.note('Starting OpenSearch');
  await supervisor.start({
    name: 'opensearch',
    title: 'OpenSearch',
    command,
    args,
    cwd: copy,
    env: {
      PATH: process.env.PATH,
      OPENSEARCH_JAVA_HOME: join(copy, 'lib', 'jvm'),
      OPENSEARCH_JAVA_OPTS: '-Xms2g -Xmx2g',
      OPENSEARCH_TMPDIR: copy,
    },
    async probe(signal) {
      const response = await fetch(`${url}/_cluster/health?wait_for_status=green`, { signal });
      if (!response.ok) throw new Error(await response.text());
    },
    problemIn: (line) => (/\[ERROR *\]|Permission denied/.test(line) ? line : undefined),
  });
  return { url, pid: Number(processesOf(folder)[0]?.pid) };
}
