import type { AlertSummary } from '@guardianx/contracts';
import { techniquesOf } from '../attack/tags';
import type { CompiledRule, GroupValues } from '../rules/compiled-rule';
import type { OpenAlert } from '../windows/state';

/** What the evaluator knows of an alert, as opposed to what analysts add to it. */
export type AlertFacts = Omit<AlertSummary, 'status' | 'assignedTo' | 'demo'>;

export function describeAlert(
  rule: CompiledRule,
  values: GroupValues,
  alert: OpenAlert,
): AlertFacts {
  const { name, description, severity, groupBy, author, silent, tags } = rule.definition;
  const techniques = techniquesOf(tags);
  const group = groupBy.map((field, index) => [field, values[index] ?? null] as const);
  const named = group.flatMap(([field, value]) => (value === null ? [] : `${field} ${value}`));
  return {
    id: alert.id,
    ruleId: rule.id,
    ruleName: name,
    severity,
    timestamp: new Date(alert.triggered).toISOString(),
    firstEventAt: new Date(alert.first).toISOString(),
    lastEventAt: new Date(alert.last).toISOString(),
    message: named.length === 0 ? name : `${name}: ${named.join(', ')}`,
    description,
    group: Object.fromEntries(group),
    count: alert.count,
    sources: alert.sources,
    ...(alert.backfill && { backfill: true }),
    ...(author !== undefined && { author }),
    ...(techniques.length > 0 && { techniques }),
    ...(silent && { silent }),
  };
}
