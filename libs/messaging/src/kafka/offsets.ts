interface Partitioned {
  partition: number;
}

export const inOrder = <T extends Partitioned>(partitions: T[]): T[] =>
  partitions.toSorted((a, b) => a.partition - b.partition);

/** What Kafka no longer holds counts as done, since nobody can read it. */
export function doneOf(
  held: (Partitioned & { low: string })[],
  committed: { partitions: (Partitioned & { offset: string })[] } | undefined,
): number[] {
  const done = new Map(committed?.partitions.map(({ partition, offset }) => [partition, offset]));
  return inOrder(held).map(({ partition, low }) =>
    Math.max(Number(low), Number(done.get(partition) ?? 0)),
  );
}

export const lagBetween = (ends: number[], done: number[]): number =>
  ends.reduce((sum, end, at) => sum + Math.max(0, end - (done[at] ?? 0)), 0);
