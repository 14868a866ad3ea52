import { apart } from '../cluster/layouts';
import { atWork, stageNames } from '../cluster/observe';
import type { FaultCase } from '../trial/trial';
import { oneBroker } from './plans';

const pipeline = stageNames.flatMap((stage) => apart[stage]);

export const replicas: FaultCase = {
  name: 'replicas come and go',
  plan: oneBroker,
  async disturb({ cluster, shipper, flows }) {
    const grow = async (name: string) => {
      await cluster.add({ [name]: pipeline });
      await flows();
      for (const stage of stageNames) await atWork(cluster, name, stage);
    };
    await cluster.add({ 'second-door': [...apart.gateway, ...apart.intake] });
    await atWork(cluster, 'second-door', 'intake');
    await grow('second-pipeline');
    await grow('third-pipeline');

    for (const name of ['second-pipeline', 'second-door', 'third-pipeline']) {
      await cluster.remove(name);
      await flows();
    }
    return `1, 2, 3, 2 and 1 of each stage, and a second intake; ${shipper.answers.unknown} requests failed`;
  },
};
