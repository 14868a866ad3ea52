import { workspaceRoot } from '@guardianx/testing';
import { cp, mkdir, readdir, readFile, symlink } from 'node:fs/promises';
import { basename, delimiter, dirname, join, relative } from 'node:path';
import { execute, tool } from './tools';

/** What an image would hold, in a folder. */
export interface Image {
  /** Stands for `/`. */
  root: string;
  entrypoint: string[];
  env: Record<string, string>;
}

const linesOf = async (file: string) =>
  (await readFile(join(workspaceRoot, file), 'utf8'))
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('#'));

/** A pattern in which only `*` is special. */
const wildcard = (pattern: string) =>
  new RegExp(`^${pattern.replaceAll('.', '\\.').replaceAll('*', '[^/]*')}$`);

/** Copies the workspace without what .dockerignore names, which leaves what a clone has. */
export async function copySources(folder: string): Promise<void> {
  const ignored = (await linesOf('.dockerignore')).map(wildcard);
  await cp(workspaceRoot, folder, {
    recursive: true,
    filter: (path) => !ignored.some((pattern) => pattern.test(relative(workspaceRoot, path))),
  });
}

/** The Dockerfile's COPY: a folder gives its content, and a name may have a wildcard. */
async function copy(sources: string[], target: string): Promise<void> {
  for (const source of sources) {
    const names = await readdir(dirname(source), { withFileTypes: true });
    const found = names.filter(({ name }) => wildcard(basename(source)).test(name));
    if (found.length === 0) throw new Error(`There is no ${source} to copy`);
    for (const entry of found) {
      const to = entry.isDirectory() ? target : join(target, entry.name);
      await cp(join(dirname(source), entry.name), to, { recursive: true, verbatimSymlinks: true });
    }
  }
}

/** Stands in for node:24-slim, with conda-forge's Node. */
async function baseImage(root: string, name: string): Promise<Image> {
  if (!name.startsWith('node:24')) throw new Error(`Nothing stands in for the image ${name}`);
  const programs = join(root, 'usr/local/bin');
  await mkdir(programs, { recursive: true });
  for (const program of ['node', 'npm'])
    await symlink(join(dirname(await tool('node')), program), join(programs, program));
  return { root, entrypoint: [], env: { PATH: [programs, '/usr/bin', '/bin'].join(delimiter) } };
}

/**
 * Carries out deploy/Dockerfile with no container engine. Each stage is a folder under `folder`,
 * and its commands run as they are written, which is why they use only relative paths.
 */
export async function buildImage(folder: string): Promise<Image> {
  const context = join(folder, 'context');
  await copySources(context);
  let image: Image = { root: folder, entrypoint: [], env: {} };
  let cwd = folder;

  for (const line of await linesOf('deploy/Dockerfile')) {
    const [instruction = '', ...words] = line.split(' ');
    const [first = ''] = words;
    switch (instruction) {
      case 'FROM':
        image = await baseImage(join(folder, words[2] ?? 'image'), first);
        cwd = image.root;
        break;
      case 'WORKDIR':
        cwd = join(image.root, first);
        await mkdir(cwd, { recursive: true });
        break;
      case 'COPY': {
        const stage = /^--from=(.*)/.exec(first)?.[1];
        const sources = words.slice(stage ? 1 : 0, -1);
        const from = stage ? join(folder, stage) : context;
        await copy(
          sources.map((source) => join(from, source)),
          join(cwd, words.at(-1) ?? ''),
        );
        break;
      }
      case 'RUN':
        await execute('sh', ['-c', words.join(' ')], { cwd, env: { ...shellEnv(), ...image.env } });
        break;
      case 'ENV':
        for (const [name = '', ...value] of words.map((word) => word.split('=')))
          image.env[name] = value.join('=');
        break;
      case 'ENTRYPOINT':
        image.entrypoint = JSON.parse(words.join(' ')) as string[];
        break;
      default:
        if (!['LABEL', 'USER', 'EXPOSE', 'CMD'].includes(instruction))
          throw new Error(`This cannot carry out ${instruction}`);
    }
  }
  return image;
}

/** The environment, without what `npm run` has said about the workspace. */
export const shellEnv = (): NodeJS.ProcessEnv => ({
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_(package_|lifecycle_|command$|config_local_prefix$)/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(delimiter)
    .filter((folder) => !folder.startsWith(workspaceRoot))
    .join(delimiter),
});
