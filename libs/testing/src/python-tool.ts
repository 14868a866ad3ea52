import { cached, freePort, installFromConda, run } from '@guardianx/local-servers';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { eventually } from './eventually';

/** Servers that others wrote from the same protocols, to hold ours against. */
const tools = {
  moto: { program: 'moto_server', packages: ['moto==5.2.7', 'flask==3.1.3', 'flask-cors'] },
  medallion: { program: 'medallion', packages: ['medallion==3.0.0', 'flask==3.1.3'] },
};

const progress = { note: console.error, signal: new AbortController().signal };

async function createEnvironment(folder: string): Promise<void> {
  const create = (python: string) => run(python, ['-m', 'venv', '--clear', folder]);
  await create('python3').catch(async () => {
    const python = { name: 'python-3.11', packages: ['python=3.11'], missing: 'Python' };
    const bin = await installFromConda({ ...python, otherwise: 'install Python 3' }, progress);
    await create(join(bin, 'python3'));
  });
}

/** Starts a tool on loopback. The first time, it installs it from PyPI: allow a few minutes. */
export async function startPythonTool(
  name: keyof typeof tools,
  args: string[] = [],
): Promise<{ url: string; close: () => void }> {
  const { program, packages } = tools[name];
  const folder = await cached(packages.join('_').replaceAll('==', '-'), progress, async (env) => {
    await createEnvironment(env);
    await run(join(env, 'bin', 'python3'), ['-m', 'pip', 'install', '--quiet', ...packages]);
  });
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const address = ['--host', '127.0.0.1', '--port', String(port)];
  const child = spawn(join(folder, 'bin', program), [...address, ...args], { stdio: 'ignore' });
  const close = () => void child.kill();
  await eventually(async () => (await fetch(url)).body?.cancel()).catch((error: unknown) => {
    close();
    throw error;
  });
  return { url, close };
}
