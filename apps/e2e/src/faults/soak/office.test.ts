import { isRuleFile, readRules, RuleSet } from '@guardianx/detection';
import { parseLog } from '@guardianx/parsers';
import { workspaceRoot } from '@guardianx/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { officeTraffic } from './office';

const folder = join(workspaceRoot, 'libs/detection/rules');
const shipped = readdirSync(folder, { recursive: true })
  .filter(isRuleFile)
  .flatMap((file) => readRules(readFileSync(join(folder, file), 'utf8')).rules)
  .map((rule) => ({ ...rule, id: rule.name }));

it('fills the groups of the shipped rules to their caps in the first half of a soak', () => {
  const [sampled, halfSoak] = [20_000, 600_000];
  const rules = new RuleSet(shipped);
  const groups = new Map();
  for (const { logs, ...source } of officeTraffic()(sampled)) {
    const context = { ...source, receivedAt: Date.now(), metadata: {} };
    for (const { rule, group } of logs.flatMap((it) => rules.hitsOf(parseLog(it, 'id', context)))) {
      const key = JSON.stringify([rule.id, group]);
      const hits = (groups.get(key)?.hits ?? 0) + halfSoak / sampled;
      groups.set(key, { hits, cap: rule.logic.hitLimit ?? 2000 });
    }
  }

  let laterHits = 0;
  for (const { hits, cap } of groups.values()) laterHits += Math.max(0, Math.min(hits, cap - hits));
  expect(groups.size).toBeGreaterThan(10);
  // At 200 bytes each, that would be two fifths of the growth that the soak allows.
  expect(laterHits).toBeLessThan(5000);
});
