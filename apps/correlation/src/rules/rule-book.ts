import { compileRule, type CompiledRule } from '@guardianx/detection';
import { coalesce } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import { RuleStore } from './rule-store';

export interface LiveRule extends CompiledRule {
  revision: number;
  logicRevision: number;
}

export type LiveRules = ReadonlyMap<string, LiveRule>;

/** The compiled rules of this process. */
@Injectable()
export class RuleBook {
  private revision = -1;
  private rules: LiveRules = new Map();

  constructor(private readonly store: RuleStore) {}

  /**
   * Includes every change that was answered before the call. Asked after a batch has been fetched,
   * it therefore holds every rule that existed when that batch was accepted.
   */
  readonly current = coalesce(async (): Promise<LiveRules> => {
    const revision = await this.store.revision();
    if (revision !== this.revision) {
      const records = await this.store.records.find().lean();
      this.rules = new Map(
        records.map(({ _id: id, definition, revision, logicRevision }) => {
          const known = this.rules.get(id);
          return [
            id,
            known?.revision === revision
              ? known
              : { ...compileRule(id, definition), revision, logicRevision },
          ];
        }),
      );
      this.revision = revision;
    }
    return this.rules;
  });
}
