/** The ids of a batch share a stem, and count up from `first`. Any other id stands as it is. */
export type ShortIds = (string | [stem: string, first: number, count: number])[];

export function shortenIds(ids: string[]): ShortIds {
  const runs: ShortIds = [];
  for (const id of ids) {
    const run = runs.at(-1);
    if (Array.isArray(run) && id === `${run[0]}${run[1] + run[2]}`) {
      run[2]++;
      continue;
    }
    const [, stem, number] = /^(.*-)(0|[1-9]\d{0,8})$/.exec(id) ?? [];
    runs.push(stem === undefined ? id : [stem, Number(number), 1]);
  }
  return runs;
}

export function restoreIds(runs: ShortIds): string[] {
  const ids: string[] = [];
  for (const run of runs) {
    if (typeof run === 'string') ids.push(run);
    else for (let step = 0; step < run[2]; step++) ids.push(`${run[0]}${run[1] + step}`);
  }
  return ids;
}
