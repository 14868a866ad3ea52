import type { EventBatch, GroupMatches, MatchBatch } from '@guardianx/contracts';
import { evidenceOf, hashText } from '@guardianx/detection';
import type { LiveRule } from '../rules/rule-book';

interface Shard {
  batch: MatchBatch;
  groups: Map<string, GroupMatches>;
  /** An event that several rules match travels once. This is the row that was added last. */
  lastRow: number;
}

/**
 * Matches one batch, and gives at most one record for each partition. A rule and group always go
 * to the same partition, whose owner keeps their state.
 */
export function matchBatch(
  { origin, demo, events }: EventBatch,
  rules: LiveRule[],
  partitions: number,
): { partition: number; value: MatchBatch }[] {
  const shards = new Map<number, Shard>();
  events.forEach((event, row) => {
    for (const { id: ruleId, logicRevision, match, groupOf } of rules) {
      const steps = match(event);
      if (steps === 0) continue;
      const group = groupOf(event);
      const key = JSON.stringify([ruleId, group]);
      const partition = hashText(key) % partitions;

      const shard: Shard = shards.get(partition) ?? {
        batch: { origin, demo, events: [], groups: [] },
        groups: new Map(),
        lastRow: -1,
      };
      shards.set(partition, shard);
      if (shard.lastRow !== row) shard.batch.events.push(evidenceOf(event));
      shard.lastRow = row;

      const matches = shard.groups.get(key) ?? { ruleId, logicRevision, group, hits: [] };
      shard.groups.set(key, matches);
      matches.hits.push([shard.batch.events.length - 1, steps]);
    }
  });
  return [...shards].map(([partition, { batch, groups }]) => ({
    partition,
    value: { ...batch, groups: [...groups.values()] },
  }));
}
