import type { Outcome } from './outcome';

export interface Evidence {
  /** The numbers of all acknowledged events. */
  acknowledged: number[];
  disturbed: Outcome;
  /** Of the same events, sent again with no fault. */
  undisturbed: Outcome;
  /** The most that each process held, in MiB. */
  peaks: Map<string, number>;
}

/** For one process. An idle one holds about 150. */
export const memoryBoundMiB = 640;

const some = (what: string, items: (string | number)[]): string[] =>
  items.length === 0 ? [] : [`${items.length} ${what}: ${items.slice(0, 5).join(', ')}`];

function judgeEvents(acknowledged: number[], { numbers, measured }: Outcome): string[] {
  const expected = new Set(acknowledged);
  const stored = new Set<number>();
  const doubled: number[] = [];
  for (const number of numbers) {
    if (stored.has(number)) doubled.push(number);
    stored.add(number);
  }
  const lost = acknowledged.filter((number) => !stored.has(number));
  const uninvited = numbers.filter((number) => !expected.has(number));
  return [
    ...some('lost', lost),
    ...some('doubled', doubled),
    ...some('stored though refused', uninvited),
    ...(measured === expected.size ? [] : [`${measured} measured, of ${expected.size}`]),
  ];
}

/** What `alerts` has that `others` lacks. A second alert for a group is one of them. */
function beyond({ alerts }: Outcome, others: Outcome): string[] {
  const describe = ({ guesser, count }: Outcome['alerts'][number]) => `${guesser} × ${count}`;
  const unmatched = new Set(others.alerts.map(describe));
  return alerts.map(describe).filter((alert) => !unmatched.delete(alert));
}

/** All that is wrong, which for a case that passes is nothing. */
export function judge({ acknowledged, disturbed, undisturbed, peaks }: Evidence): string[] {
  const tooLarge = [...peaks].filter(([, peak]) => peak > memoryBoundMiB);
  return [
    ...judgeEvents(acknowledged, disturbed),
    ...judgeEvents(acknowledged, undisturbed).map((problem) => `Undisturbed, ${problem}`),
    ...some('alerts missing', beyond(undisturbed, disturbed)),
    ...some('alerts too many', beyond(disturbed, undisturbed)),
    ...(undisturbed.alerts.length > 0 ? [] : ['The traffic raised no alerts to compare']),
    ...(peaks.size > 0 ? [] : ['Memory was never sampled']),
    ...tooLarge.map(([name, peak]) => `${name} held ${Math.round(peak)} MiB`),
  ];
}
