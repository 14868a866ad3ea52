import type { CoverageLevel, TechniqueCoverage } from '@guardianx/contracts';
import { parentOf, type Catalogue } from './catalogue';

export interface CoveringRule {
  techniques: string[];
  /** Short names, from its tags. */
  tactics: string[];
  /** It would raise an alert that someone sees. */
  isRunning: boolean;
  hasData: boolean;
}

/** How many alerts cite exactly these techniques. */
export interface AlertTally {
  techniques: string[];
  alerts: number;
}

function levelOf({ total, running, withData }: TechniqueCoverage['rules']): CoverageLevel {
  if (withData > 0) return 'live';
  if (running > 0) return 'loaded';
  return total > 0 ? 'idle' : 'none';
}

/** A rule's tags do not say which tactic goes with which technique, so the commonest are taken. */
function guessTactics({ tactics }: Catalogue, rules: CoveringRule[]): string[] {
  const votes = tactics.map(
    ({ shortName }) => rules.filter((rule) => rule.tactics.includes(shortName)).length,
  );
  const most = Math.max(...votes);
  return tactics.filter((_, index) => 2 * (votes[index] ?? 0) > most).map(({ id }) => id);
}

/** Every technique that the catalogue has, or that a rule or an alert cites. */
export function coverageOf(
  catalogue: Catalogue,
  rules: CoveringRule[],
  tallies: AlertTally[],
): TechniqueCoverage[] {
  const known = new Map(catalogue.techniques.map((technique) => [technique.id, technique]));
  const successors = new Map(catalogue.replaced);
  const cells = new Map<string, { rules: CoveringRule[]; alerts: number }>();
  const cellsOf = (ids: string[]) => {
    const current = ids.map((id) => successors.get(id) ?? id);
    return [...new Set([...current, ...current.map(parentOf)])].map((id) => {
      const cell = cells.get(id) ?? { rules: [], alerts: 0 };
      cells.set(id, cell);
      return cell;
    });
  };
  cellsOf([...known.keys()]);
  for (const rule of rules) for (const cell of cellsOf(rule.techniques)) cell.rules.push(rule);
  for (const { techniques, alerts } of tallies)
    for (const cell of cellsOf(techniques)) cell.alerts += alerts;

  return [...cells]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([id, cell]) => {
      const parent = parentOf(id);
      const running = cell.rules.filter(({ isRunning }) => isRunning);
      const counts = {
        total: cell.rules.length,
        running: running.length,
        withData: running.filter(({ hasData }) => hasData).length,
      };
      return {
        id,
        name: known.get(id)?.name ?? null,
        tactics:
          known.get(parent)?.tactics ?? guessTactics(catalogue, cells.get(parent)?.rules ?? []),
        level: levelOf(counts),
        rules: counts,
        alerts: cell.alerts,
      };
    });
}
