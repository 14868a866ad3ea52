import { ok } from 'node:assert';
import { apart } from '../cluster/layouts';
import { atWork, stageNames, type Stage } from '../cluster/observe';
import { freezeAtWork, isFrozen, thaw } from '../cluster/strike';
import { stopwatch, type FaultCase } from '../trial/trial';
import { oneBroker } from './plans';

/** The frozen process has every partition, so the stage cannot catch up unless all of them move. */
const freezing = (stage: Stage): FaultCase => ({
  name: `freeze ${stage}`,
  plan: oneBroker,
  async disturb({ cluster, flows }) {
    const [process, successor] = [cluster.process(stage), `${stage}-successor`];
    await atWork(cluster, stage, stage);
    const moment = await freezeAtWork(cluster, stage);
    const elapsed = stopwatch();
    let moved: string;
    try {
      await cluster.add({ [successor]: apart[stage] });
      await atWork(cluster, successor, stage);
      await flows();
      moved = elapsed();
      ok(isFrozen(process), 'It did not stay frozen');
    } finally {
      thaw(process);
    }

    // Once for the work that it was frozen in, and again for a partition that it is given back.
    await atWork(cluster, stage, stage);
    await flows();
    await atWork(cluster, stage, stage);
    await cluster.remove(successor);
    return `frozen ${moment}; another replica had caught up on its partitions in ${moved}`;
  },
});

export const freezes = stageNames.map(freezing);
