import { hashText } from '../hash-text';
import type { Hit, Report } from './state';

/** Where only one of two services is collected, no report ever finds its twin. */
const unpairedLimit = 500;

/**
 * Leaves out each hit whose act another service has already reported to this group, for the same
 * steps and values. Reports are paired one to one, so acts that share a key still count as often as either
 * service reports them, in whatever order they come.
 */
export function withoutTwins(
  known: Report[] = [],
  arrivals: Hit[],
): { hits: Hit[]; unpaired: Report[] } {
  if (arrivals.every(({ twin }) => twin === undefined)) return { hits: arrivals, unpaired: known };

  const waiting = new Map<number, string[]>();
  const reportersOf = (act: number) => {
    const reporters = waiting.get(act) ?? [];
    waiting.set(act, reporters);
    return reporters;
  };
  for (const [act, reporter] of known) reportersOf(act).push(reporter);

  const hits = arrivals.flatMap(({ twin, ...hit }) => {
    if (twin === undefined) return hit;
    const [reporter = ''] = twin.split(':', 1);
    const act = `${hit.steps}${twin.slice(reporter.length)}${hit.values?.join() ?? ''}`;
    const reporters = reportersOf(hashText(act));
    // Those that wait for one act are all one service's, or they would have been paired.
    if ((reporters.at(-1) ?? reporter) !== reporter) {
      reporters.pop();
      return [];
    }
    reporters.push(reporter);
    return hit;
  });
  const unpaired = [...waiting].flatMap(([act, all]) => all.map((by): Report => [act, by]));
  return { hits, unpaired: unpaired.slice(-unpairedLimit) };
}
