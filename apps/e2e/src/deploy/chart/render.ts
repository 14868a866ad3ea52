import { workspaceRoot } from '@guardianx/testing';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { execute, tool, type Output } from '../tools';
import type { KubernetesObject } from './objects';

export const chart = join(workspaceRoot, 'helm', 'guardianx');

/** Runs helm with values. It can reach no cluster but the one that `--kubeconfig` names. */
export async function helm(args: string[], values?: object): Promise<Output> {
  return execute(await tool('helm'), values ? [...args, '--values=-'] : args, {
    input: JSON.stringify(values),
    env: { HOME: process.env.HOME, KUBECONFIG: '/dev/null' },
  });
}

export async function render(values: object, ...args: string[]): Promise<KubernetesObject[]> {
  const { stdout } = await helm(['template', 'guardianx', chart, ...args], values);
  return parseAllDocuments(stdout).flatMap(
    (document) => (document.toJS() as KubernetesObject | null) ?? [],
  );
}
