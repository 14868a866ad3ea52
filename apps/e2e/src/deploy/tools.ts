import { installFromConda } from '@guardianx/local-servers';
import { execFile } from 'node:child_process';
import { basename, join } from 'node:path';

const packages = {
  helm: 'kubernetes-helm=4.2.0',
  kubectl: 'kubernetes-client=1.34.3',
  'kube-apiserver': 'kubernetes-server=1.34.3',
  etcd: 'etcd=3.4.16',
  'docker-compose': 'docker-compose=5.5.1',
  node: 'nodejs=24.16.0',
};

export const progress = { note: (message: string) => void process.stderr.write(`${message}\n`) };

/** The path of a program, which is installed if this is the first time. */
export async function tool(name: keyof typeof packages): Promise<string> {
  const pinned = packages[name];
  const wanted = {
    name: pinned.replace('=', '-'),
    packages: [pinned],
    missing: name,
    otherwise: 'leave the deployment tests out',
  };
  return join(await installFromConda(wanted, progress), name);
}

export interface Output {
  stdout: string;
  stderr: string;
}

interface ExecuteOptions {
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  input?: string;
}

/** Runs a command to its end. It keeps the two streams apart, and a failure quotes both in full. */
export function execute(
  command: string,
  args: string[],
  { input, ...options }: ExecuteOptions = {},
): Promise<Output> {
  return new Promise((done, fail) => {
    const child = execFile(
      command,
      args,
      { ...options, maxBuffer: 2 ** 26 },
      (error, stdout, stderr) => {
        if (!error) done({ stdout, stderr });
        else fail(new Error(`${basename(command)} failed: ${error.message}\n${stdout}`));
      },
    );
    child.stdin?.on('error', () => undefined).end(input);
  });
}
