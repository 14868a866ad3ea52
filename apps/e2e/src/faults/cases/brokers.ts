import { eventually } from '@guardianx/testing';
import { ok } from 'node:assert';
import { patienceMs } from '../cluster/cluster';
import { kill } from '../cluster/strike';
import { stopwatch, type FaultCase } from '../trial/trial';
import { threeBrokers } from './plans';

const brokers = ['kafka-1', 'kafka-2', 'kafka-3'];

/** Each in turn, so that the controller, the groups' coordinators and every leader are among them. */
export const brokerLoss: FaultCase = {
  name: 'lose one broker of three',
  plan: threeBrokers,
  victims: brokers,
  async disturb({ cluster, shipper, flows }) {
    const recoveries: string[] = [];
    for (const name of brokers) {
      await flows();
      const broker = cluster.supervisor.program(name);
      const elapsed = stopwatch();
      // Stopping it as well keeps it from being restarted.
      await Promise.all([kill(cluster.process(name)), broker.stop()]);
      await flows();
      recoveries.push(elapsed());

      await eventually(async () => {
        const failed = shipper.answers.unknown;
        await flows();
        ok(shipper.answers.unknown === failed, `Requests kept failing without ${name}`);
      }, patienceMs);
      ok(!cluster.processes().has(name), `${name} did not stay away`);
      // On a busy machine a broker may give up on registering, and an orchestrator would try again.
      await eventually(() => broker.start(), patienceMs);
    }
    const failed = `${shipper.answers.unknown} requests failed`;
    return `${failed}; caught up on two brokers in ${recoveries.join(', ')}`;
  },
};
