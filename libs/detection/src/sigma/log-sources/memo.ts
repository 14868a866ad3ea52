interface Branch<Result> {
  next: Map<unknown, Branch<Result>>;
  result?: Result;
}

/** Senders choose some of the arguments. */
const mostBranches = 5000;

/** Remembers results by their arguments, which costs less than joining those into one key. */
export function memoized<Keys extends (string | number)[], Result>(
  work: (...keys: Keys) => Result,
): (...keys: Keys) => Result {
  const root: Branch<Result> = { next: new Map() };
  let branches = 0;
  return (...keys) => {
    if (branches > mostBranches) {
      root.next.clear();
      branches = 0;
    }
    let branch = root;
    for (const key of keys) {
      let next = branch.next.get(key);
      if (!next) {
        branch.next.set(key, (next = { next: new Map() }));
        branches++;
      }
      branch = next;
    }
    return (branch.result ??= work(...keys));
  };
}
