import { freePort, loopback, Supervisor } from '@guardianx/local-servers';
import { removeFolder, temporaryFolder } from '@guardianx/testing';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execute, progress, tool, type Output } from '../tools';

export interface ApiServer {
  /** The argument that points helm here. */
  kubeconfig: string;
  kubectl: (args: string[], input?: string) => Promise<Output>;
  dispose: () => Promise<void>;
}

async function writeCredentials(folder: string, port: number): Promise<void> {
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const cluster = {
    server: `https://${loopback}:${port}`,
    'certificate-authority': 'apiserver.crt',
  };
  const files = {
    'accounts.key': privateKey.export({ type: 'sec1', format: 'pem' }),
    'tokens.csv': `${token},admin,admin,system:masters\n`,
    kubeconfig: JSON.stringify({
      clusters: [{ name: 'test', cluster }],
      users: [{ name: 'test', user: { token } }],
      contexts: [{ name: 'test', context: { cluster: 'test', user: 'test' } }],
      'current-context': 'test',
    }),
  };
  for (const [name, content] of Object.entries(files))
    await writeFile(join(folder, name), content, { mode: 0o600 });
}

/** A kube-apiserver and its etcd on loopback. It checks and stores objects, and runs no pod. */
export async function startApiServer(): Promise<ApiServer> {
  const [etcd, server, client] = [
    await tool('etcd'),
    await tool('kube-apiserver'),
    await tool('kubectl'),
  ];
  const folder = await temporaryFolder();
  const port = await freePort();
  const storage = `http://${loopback}:${await freePort()}`;
  const peers = `http://${loopback}:${await freePort()}`;
  await writeCredentials(folder, port);

  const kubeconfig = `--kubeconfig=${join(folder, 'kubeconfig')}`;
  const kubectl = (args: string[], input?: string) =>
    execute(client, [kubeconfig, `--cache-dir=${join(folder, 'cache')}`, ...args], { input });
  const supervisor = await Supervisor.open(folder, progress);
  const dispose = async () => {
    await supervisor.stop();
    await removeFolder(folder);
  };
  const common = { cwd: folder, env: {}, problemIn: () => undefined };

  try {
    await supervisor.start({
      ...common,
      name: 'etcd',
      title: 'etcd',
      command: etcd,
      args: [
        `--listen-client-urls=${storage}`,
        `--advertise-client-urls=${storage}`,
        `--listen-peer-urls=${peers}`,
        `--initial-advertise-peer-urls=${peers}`,
        `--initial-cluster=default=${peers}`,
      ],
      readyText: 'ready to serve client requests',
    });
    await supervisor.start({
      ...common,
      name: 'kube-apiserver',
      title: 'kube-apiserver',
      command: server,
      args: [
        `--etcd-servers=${storage}`,
        `--bind-address=${loopback}`,
        `--advertise-address=${loopback}`,
        // It refuses to publish a loopback address as the cluster's own.
        '--endpoint-reconciler-type=none',
        `--secure-port=${port}`,
        '--cert-dir=.',
        '--token-auth-file=tokens.csv',
        '--authorization-mode=RBAC',
        '--service-account-issuer=test',
        '--service-account-key-file=accounts.key',
        '--service-account-signing-key-file=accounts.key',
        '--service-cluster-ip-range=10.0.0.0/16',
      ],
      readyText: 'Serving securely',
      async probe() {
        await kubectl(['get', '--raw=/readyz']);
      },
    });
  } catch (error) {
    await dispose();
    throw error;
  }
  return { kubeconfig, kubectl, dispose };
}
