import type { Alert, RuleDefinition, SecurityEvent } from '@guardianx/contracts';
import { describeAlert } from './alerts/describe-alert';
import { evidenceOf, oldestFirst } from './alerts/evidence';
import {
  compileRule,
  occurrenceOf,
  type CompiledRule,
  type GroupValues,
} from './rules/compile-rule';
import { advanceGroup } from './windows/advance';
import { emptyGroup, type GroupState, type Hit } from './windows/state';

interface ScannedGroup {
  values: GroupValues;
  state: GroupState;
  arrivals: Hit[];
}

const smallestPass = 64;

/**
 * Runs rules over a finite set of events with the live pipeline's evaluator. It expires nothing and
 * caps nothing, so its alerts do not depend on the order of the events.
 */
export class Scanner {
  private readonly rules: { rule: CompiledRule; groups: Map<string, ScannedGroup> }[];

  /** A rule with no id goes by its name. */
  constructor(definitions: RuleDefinition[]) {
    this.rules = definitions.map((definition) => ({
      rule: compileRule(definition.id ?? definition.name, definition),
      groups: new Map(),
    }));
  }

  /** The ids of the rules for which this event is a hit, whether or not an alert follows. */
  matches(event: SecurityEvent): string[] {
    return this.rules.filter(({ rule }) => rule.match(event) !== 0).map(({ rule }) => rule.id);
  }

  add(event: SecurityEvent): void {
    let evidence: string | undefined;
    for (const { rule, groups } of this.rules) {
      const steps = rule.match(event);
      if (steps === 0) continue;
      const values = rule.groupOf(event);
      const key = JSON.stringify(values);
      const group = groups.get(key) ?? { values, state: emptyGroup, arrivals: [] };
      groups.set(key, group);
      // As text it is smaller, and holds on to none of the file that it was cut from.
      evidence ??= JSON.stringify(evidenceOf(event));
      const { time, count, source } = occurrenceOf(event);
      group.arrivals.push({ time, receivedAt: 0, count, steps, source, evidence });

      // A pass costs as much as the state is large, so waiting for as many arrivals keeps it linear.
      const size = group.state.hits.length + group.state.alerts.length;
      if (group.arrivals.length >= Math.max(smallestPass, size)) advance(group, rule);
    }
  }

  /** The alerts so far, oldest first. */
  alerts(): Alert[] {
    const alerts = this.rules.flatMap(({ rule, groups }) =>
      [...groups.values()].flatMap((group) =>
        advance(group, rule).alerts.map((alert): Alert => ({
          ...describeAlert(rule, group.values, alert),
          status: 'new',
          demo: false,
          notes: [],
          relatedLogs: alert.evidence
            .map((json) => JSON.parse(json) as SecurityEvent)
            .sort(oldestFirst),
        })),
      ),
    );
    return alerts.sort((a, b) => Date.parse(a.timestamp) - Date.parse(b.timestamp));
  }
}

function advance(group: ScannedGroup, rule: CompiledRule): GroupState {
  group.state = advanceGroup(group.state, group.arrivals, rule.logic);
  group.arrivals = [];
  return group.state;
}

export function scanEvents(rules: RuleDefinition[], events: Iterable<SecurityEvent>): Alert[] {
  const scanner = new Scanner(rules);
  for (const event of events) scanner.add(event);
  return scanner.alerts();
}
