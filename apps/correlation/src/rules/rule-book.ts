import {
  sigmaDocumentOf,
  isWaiting,
  RuleSet,
  type CompiledRule,
  type IdentifiedRule,
} from '@guardianx/detection';
import { coalesce } from '@guardianx/messaging';
import { Injectable, Logger } from '@nestjs/common';
import { setImmediate } from 'node:timers/promises';
import { TuningStore } from '../tuning/tuning-store';
import { RuleStore } from './rule-store';

export interface LiveRule extends CompiledRule {
  /** Its own, or that of a rule that it is built from, whichever is later. */
  logicRevision: number;
  isRunning: boolean;
}

export type LiveRules = ReadonlyMap<string, LiveRule>;

/** The rules as they stood at one revision. */
export interface Edition {
  ruleSet: RuleSet;
  rules: LiveRules;
  needsTicks: boolean;
  needsClocks: boolean;
}

interface Loaded {
  definition: IdentifiedRule;
  revision: number;
  logicRevision: number;
}

/** Thousands of rules take seconds to read, and Kafka's heartbeats must go on meanwhile. */
const rulesPerTurn = 50;

/** The compiled rules of this process. */
@Injectable()
export class RuleBook {
  private readonly logger = new Logger('Correlation');
  private latest: { revision: number; edition: Edition } | undefined;
  private loaded = new Map<string, Loaded>();

  constructor(
    private readonly store: RuleStore,
    private readonly tuning: TuningStore,
  ) {}

  /**
   * Includes every change that was answered before the call. Asked after a batch has been fetched,
   * it therefore holds every rule that existed when that batch was accepted.
   */
  readonly current = coalesce(async (): Promise<Edition> => {
    const revision = await this.store.revision();
    if (revision !== this.latest?.revision) {
      await this.loadChanges();
      this.latest = { revision, edition: await this.compile() };
    }
    return this.latest.edition;
  });

  private async loadChanges(): Promise<void> {
    const heads = await this.store.records.find({}, { revision: 1 }).lean();
    const loaded = new Map<string, Loaded>();
    for (const { _id, revision } of heads) {
      const known = this.loaded.get(_id);
      if (known?.revision === revision) loaded.set(_id, known);
    }
    const changed = heads.map(({ _id }) => _id).filter((id) => !loaded.has(id));
    const records = await this.store.records.find({ _id: { $in: changed } }).lean();
    for (const [index, { _id: id, revision, logicRevision, ...record }] of records.entries()) {
      const definition = { ...record.definition, id };
      loaded.set(id, { definition, revision, logicRevision });
      try {
        sigmaDocumentOf(definition);
      } catch {
        // The rule set names it among its problems.
      }
      if (index % rulesPerTurn === 0) await setImmediate();
    }
    this.loaded = loaded;
  }

  private async compile(): Promise<Edition> {
    const definitions = [...this.loaded.values()].map(({ definition }) => definition);
    const ruleSet = new RuleSet(definitions, await this.tuning.current());
    const running = new Set(ruleSet.running);
    const rules = ruleSet.rules.map((rule): LiveRule => {
      const revisions = [rule.id, ...rule.uses].map(
        (id) => this.loaded.get(id)?.logicRevision ?? 0,
      );
      return { ...rule, logicRevision: Math.max(...revisions), isRunning: running.has(rule) };
    });
    for (const [id, problem] of ruleSet.problems) {
      if (this.latest?.edition.ruleSet.problems.get(id) !== problem)
        this.logger.log(`The rule ${id} cannot run: ${problem}`);
    }
    return {
      ruleSet,
      rules: new Map(rules.map((rule) => [rule.id, rule])),
      needsTicks: ruleSet.running.some(({ logic }) => isWaiting(logic)),
      needsClocks: ruleSet.running.some(({ logic }) => logic.absence),
    };
  }
}
