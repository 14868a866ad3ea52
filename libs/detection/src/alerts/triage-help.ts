import type { Alert, MatchedValue, SecurityEvent } from '@guardianx/contracts';
import type { CompiledRule } from '../rules/compiled-rule';

const valueLimit = 30;

/** What made the first event of each step match. */
function matchedValues({ inputs }: CompiledRule, evidence: SecurityEvent[]): MatchedValue[] {
  const values = inputs.flatMap(({ selector, isAbsent }) => {
    const event = isAbsent ? undefined : evidence.find(selector.matches);
    return event ? selector.explain(event) : [];
  });
  const unique = new Map(values.map((one) => [`${one.field}\0${one.value}`, one]));
  return [...unique.values()].slice(0, valueLimit);
}

/** What a new alert takes along for whoever triages it. */
export function triageHelp(
  rule: CompiledRule,
  evidence: SecurityEvent[],
): Pick<Alert, 'matched' | 'runbook'> {
  const { runbook } = rule.definition;
  return { matched: matchedValues(rule, evidence), ...(runbook !== undefined && { runbook }) };
}
