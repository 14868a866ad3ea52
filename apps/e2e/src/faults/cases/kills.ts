import { routes } from '@guardianx/contracts';
import { eventually } from '@guardianx/testing';
import { ok, strictEqual } from 'node:assert';
import { patienceMs, type Cluster } from '../cluster/cluster';
import { apart } from '../cluster/layouts';
import { freezeAtWork, kill } from '../cluster/strike';
import type { Outcome } from '../trial/outcome';
import { stopwatch, type FaultCase } from '../trial/trial';
import { oneBroker } from './plans';

/** Intake depends on these, and must go on without any other. */
const vital = ['gateway', 'intake', 'kafka'];

async function isBack(cluster: Cluster, name: string): Promise<void> {
  await eventually(async () => {
    const member = cluster.members.get(name);
    if (member) await cluster.clientOf(member.url).call(routes.checkReady);
    else cluster.process(name);
  }, patienceMs);
}

async function eachAlertHasOneIncident({ api }: Cluster, { alerts }: Outcome): Promise<void> {
  for (const { id } of alerts) {
    await eventually(async () => {
      const { total } = await api.call(routes.listIncidents, { query: { finding: `alert:${id}` } });
      strictEqual(total, 1, `Alert ${id} is in ${total} incidents`);
    }, patienceMs);
  }
}

const killing = (name: string): FaultCase => ({
  name: `kill ${name}`,
  plan: oneBroker,
  victims: [name],
  async disturb({ cluster, shipper, flows }) {
    await flows();
    const moment = await freezeAtWork(cluster, name);
    const before = { ...shipper.answers };
    const elapsed = stopwatch();
    await kill(cluster.process(name));
    await isBack(cluster, name);
    await flows();

    const failed = shipper.answers.unknown - before.unknown;
    if (vital.includes(name)) ok(failed > 0, 'The sender never noticed');
    else strictEqual(failed, 0, `${failed} requests failed without ${name}`);
    return `killed ${moment}; ${failed} requests failed; caught up in ${elapsed()}`;
  },
  check: ['response', 'mongodb', 'kafka'].includes(name) ? eachAlertHasOneIncident : undefined,
});

export const kills = [...Object.keys(apart), 'kafka', 'mongodb'].map(killing);
