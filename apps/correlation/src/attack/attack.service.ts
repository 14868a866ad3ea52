import { limits, type Coverage } from '@guardianx/contracts';
import { Config, OutboundClient, OutboundError } from '@guardianx/platform';
import { BadGatewayException, Injectable } from '@nestjs/common';
import { AlertCounts } from '../alerts/alert-counts';
import { RuleReader } from '../files/rule-reader';
import { RuleCatalog } from '../rules/rule-catalog';
import { RuleUsage } from '../rules/rule-usage';
import { CatalogueStore } from './catalogue-store';
import { coverageOf } from './coverage';

const downloadMs = 4 * 60_000;

@Injectable()
export class AttackService {
  constructor(
    private readonly store: CatalogueStore,
    private readonly rules: RuleCatalog,
    private readonly usage: RuleUsage,
    private readonly alerts: AlertCounts,
    private readonly reader: RuleReader,
    private readonly outbound: OutboundClient,
    private readonly config: Config,
  ) {}

  async coverage(days: number): Promise<Coverage> {
    const since = new Date(Date.now() - days * 24 * 3600 * 1000).toISOString();
    const [{ catalogue, loadedAt }, { entries, problems, feeds }, usage, tallies] =
      await Promise.all([
        this.store.current(),
        this.rules.current(),
        this.usage.all(),
        this.alerts.byTechniques(since),
      ]);
    const rules = entries.map(({ id, techniques, tactics, isActive, silent, links }) => ({
      techniques,
      tactics,
      isRunning:
        isActive && !silent && !problems.has(id) && !feeds.has(id) && links.kind !== 'sigma-filter',
      hasData: (usage.get(id)?.lastDataAt ?? '') >= since,
    }));
    return {
      catalogue: { version: catalogue.version, loadedAt },
      tactics: catalogue.tactics.map(({ id, name }) => ({ id, name })),
      techniques: coverageOf(catalogue, rules, tallies),
    };
  }

  async load(bundle: Uint8Array): Promise<Coverage['catalogue']> {
    const { catalogue, loadedAt } = await this.store.save(
      await this.reader.run('readBundle', bundle),
    );
    return { version: catalogue.version, loadedAt };
  }

  async fetch(): Promise<Coverage['catalogue']> {
    const signal = AbortSignal.timeout(downloadMs);
    const bundle = await this.outbound
      .get(new URL(this.config.attackUrl), { signal }, downloadMs)
      .then((answer) => answer.bytes(limits.attackBundleBytes))
      .catch((error: unknown) => {
        if (!(error instanceof OutboundError)) throw error;
        throw new BadGatewayException(`${error.message}. You can upload the file instead`);
      });
    return this.load(bundle);
  }
}
