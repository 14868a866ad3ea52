import type { RuleSet } from '@guardianx/detection';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { RuleUsage, type UsageTotals } from '../rules/rule-usage';

const reportMs = 5000;
/** Cost is an average over about this many of the latest events. */
const eventsRemembered = 1_000_000;

/** Adds up what the matcher of this process measures, and reports it now and then. */
@Injectable()
export class UsageMeter implements OnModuleDestroy {
  private readonly totals = new Map<string, UsageTotals>();
  private ruleSet: RuleSet | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly usage: RuleUsage) {}

  /** Says which rules are about to match some events. */
  watch(ruleSet: RuleSet): void {
    if (ruleSet !== this.ruleSet) this.collect();
    this.ruleSet = ruleSet;
    this.timer ??= setTimeout(() => void this.report(), reportMs);
  }

  onModuleDestroy(): void {
    clearTimeout(this.timer);
  }

  private collect(): void {
    if (!this.ruleSet) return;
    const { events, rules } = this.ruleSet.takeUsage();
    for (const id of this.totals.keys()) if (!rules.has(id)) this.totals.delete(id);
    for (const [id, { nanoseconds, isFed }] of rules) {
      const known = this.totals.get(id) ?? { events: 0, nanoseconds: 0, fedAt: null };
      const kept = Math.min(1, eventsRemembered / known.events);
      this.totals.set(id, {
        events: kept * known.events + events,
        nanoseconds: kept * known.nanoseconds + nanoseconds,
        fedAt: isFed ? Date.now() : known.fedAt,
      });
    }
  }

  private async report(): Promise<void> {
    this.timer = undefined;
    this.collect();
    // The totals stay here, so the next report makes up for one that an outage swallowed.
    await this.usage.report(this.totals).catch(() => undefined);
  }
}
