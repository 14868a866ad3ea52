import { routes } from '@guardianx/contracts';
import { createInstance, type Instance } from '@guardianx/testing';
import { deepStrictEqual, ok } from 'node:assert';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { CleanUp } from '../clean-up';
import { caughtUp, costOf, type Cost } from '../cost';
import { sendAll, type Settings } from '../load';
import { whole } from '../report';
import { dayMs, makeWorkload, type Shape, type Workload } from '../workload';

export interface RigSettings extends Settings {
  sigmaRules: string;
  shippedRules: boolean;
}

/** As `guardianx up` runs for a user, with its own servers, since those of others could not be counted. */
export async function startPlainInstance(cleanUp: CleanUp): Promise<Instance> {
  const env = { GUARDIANX_AUTO_DETECT_SECONDS: undefined };
  const app = await createInstance({ ownServers: true, env });
  cleanUp.add(() => app.dispose());
  const starting = app.start();
  app.run.child.stderr.pipe(process.stderr);
  await starting;
  return app;
}

export const pidsOf = (app: Instance): Record<string, number> => ({
  ...app.pids(),
  supervisor: Number(app.run.child.pid),
});

/** A tenth as many other events, from two weeks earlier, for the compilers of Node.js and Java. */
export const warmUpFor = (shape: Shape): Workload =>
  makeWorkload(
    { ...shape, events: Math.ceil(shape.events / 10), seed: 99, spanMs: dayMs / 10 },
    Date.now() - 14 * dayMs,
  );

/** All but the one that the last attack sets off. */
async function switchOffShippedRules(app: Instance): Promise<void> {
  const { rules } = await app.call(routes.listRules, { query: { pageSize: 1000 } });
  for (const { id } of rules.filter((rule) => rule.id !== 'ssh-password-guessing'))
    await app.call(routes.switchRule, { params: { id }, body: { isActive: false } });
}

async function importRules(app: Instance, archive: string): Promise<void> {
  if (!existsSync(archive)) {
    console.log(`\nSigmaHQ's rules are skipped: there is no ${archive}. See --sigma-rules.`);
    return;
  }
  const { created } = await app.call(routes.importRules, {
    bytes: new Blob([await readFile(archive)], { type: 'application/gzip' }),
  });
  console.error(`Imported ${whole(created)} Sigma rules`);
}

/** An installation with SigmaHQ's rules, which checks that it keeps all that it is sent. */
export class Rig {
  private readonly sent: Record<string, number> = {};

  private constructor(
    readonly app: Instance,
    readonly apiKey: string,
    private readonly senders: number,
  ) {}

  static async start(settings: RigSettings, cleanUp: CleanUp): Promise<Rig> {
    const { sigmaRules, shippedRules, senders } = settings;
    const app = await startPlainInstance(cleanUp);
    if (!shippedRules) await switchOffShippedRules(app);
    await importRules(app, sigmaRules);
    const { token } = await app.call(routes.createApiKey, { body: { name: 'benchmark' } });
    return new Rig(app, token, senders);
  }

  /** From the first request, at full speed, until every stage has dealt with everything. */
  async take(workload: Workload): Promise<Cost> {
    const { app, apiKey, senders } = this;
    const pids = pidsOf(app);
    const cost = await costOf(pids, async () => {
      await sendAll(app.url, apiKey, workload.bodies, senders);
      await sendAll(app.url, apiKey, [workload.lastBody], 1);
      await caughtUp(app);
    });
    deepStrictEqual(pidsOf(app), pids, 'A process was restarted during the run');
    await this.check(workload);
    return cost;
  }

  private async check({ countBySource, lastAttacker }: Workload): Promise<void> {
    for (const [source, count] of Object.entries(countBySource))
      this.sent[source] = (this.sent[source] ?? 0) + count;
    const from = new Date(Date.now() - 30 * dayMs).toISOString();
    const { sources } = await this.app.call(routes.summariseEvents, {
      query: { from, ownSignIns: false },
    });
    const stored = sources.filter(({ source }) => source in this.sent);
    deepStrictEqual(Object.fromEntries(stored.map((it) => [it.source, it.count])), this.sent);
    const { total } = await this.app.call(routes.listAlerts, { query: { search: lastAttacker } });
    ok(total > 0, 'The last attack raised no alert');
  }
}
