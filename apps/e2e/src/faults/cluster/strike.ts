import { isRunning, signalProcess, type ProcessIdentity } from '@guardianx/local-servers';
import { eventually } from '@guardianx/testing';
import { fail, ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { setImmediate as turn, setTimeout as sleep } from 'node:timers/promises';
import { patienceMs, type Cluster } from './cluster';

/** The roles whose work is a transaction, and the database that it is in. */
const writers: Partial<Record<string, string>> = {
  store: 'ingestion',
  evaluate: 'correlation',
  measure: 'anomaly',
};

function stateOf({ pid }: ProcessIdentity): string {
  const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
  return stat.charAt(stat.lastIndexOf(')') + 2);
}

export const isFrozen = (process: ProcessIdentity): boolean => stateOf(process) === 'T';

export async function freeze(process: ProcessIdentity): Promise<void> {
  signalProcess(process, 'SIGSTOP');
  await eventually(() => ok(isFrozen(process), 'SIGSTOP had no effect'));
}

export const thaw = (process: ProcessIdentity): void => signalProcess(process, 'SIGCONT');

export async function kill(process: ProcessIdentity): Promise<void> {
  signalProcess(process, 'SIGKILL');
  await eventually(() => ok(!isRunning(process), 'SIGKILL had no effect'));
}

/** The transactions of a service that hold write locks, and wait for their client's next word. */
async function openTransactions(cluster: Cluster, service: string): Promise<string[]> {
  const operations = await cluster.mongo
    .db('admin')
    .aggregate<{ lsid: unknown; transaction: { parameters: unknown } }>([
      { $currentOp: { allUsers: true, idleSessions: true } },
      { $match: { type: 'idleSession', appName: `${cluster.namespace}-${service}` } },
      { $match: { 'locks.Collection': 'w' } },
    ])
    .toArray();
  return operations.map(({ lsid, transaction }) => JSON.stringify([lsid, transaction.parameters]));
}

async function freezeInTransaction(cluster: Cluster, process: ProcessIdentity, service: string) {
  for (const end = Date.now() + patienceMs; Date.now() < end;) {
    await sleep(2);
    if (stateOf(process) !== 'R') continue;
    signalProcess(process, 'SIGSTOP');
    const open = await openTransactions(cluster, service);
    // One that belongs to another role of the service is over by then.
    if (open.length > 0) await sleep(1000);
    const stillOpen = open.length > 0 ? await openTransactions(cluster, service) : [];
    if (stillOpen.some((transaction) => open.includes(transaction))) return;
    thaw(process);
  }
  fail('It was never seen inside a transaction');
}

/** Freezes a process at a bad moment, and says which. A random moment would mostly find it idle. */
export async function freezeAtWork(cluster: Cluster, name: string): Promise<string> {
  const process = cluster.process(name);
  const service = writers[name];
  if (service) await freezeInTransaction(cluster, process, service);
  else
    for (const end = Date.now() + 2000; stateOf(process) !== 'R' && Date.now() < end;) await turn();
  await freeze(process);
  return service ? 'inside a transaction' : 'under load';
}
