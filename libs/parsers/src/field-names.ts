/** Senders choose the names, so only so many are kept, and no long ones. */
const [mostKept, longestKept] = [10_000, 128];

/** The engine's own copy of a name, which it need not look up again and which holds on to no log. */
const interned = (name: string) => Object.keys({ [name]: 0 })[0] ?? name;

/** Works something out from a name once. Not an LRU cache, whose upkeep costs as much as the work. */
export function perName<Result>(work: (name: string) => Result): (name: string) => Result {
  const known = new Map<string, Result>();
  return (name) => {
    const found = known.get(name);
    if (found !== undefined) return found;
    if (name.length > longestKept) return work(name);
    if (known.size >= mostKept) known.clear();
    const own = interned(name);
    const result = work(own);
    known.set(own, result);
    return result;
  };
}

const children = new Map<string, Map<string, string>>();
let childCount = 0;

/** `parent.key`. To store under a newly joined name takes several times as long as under a kept one. */
export function dotted(parent: string, key: string): string {
  const found = children.get(parent)?.get(key);
  if (found !== undefined) return found;
  const joined = `${parent}.${key}`;
  if (joined.length > longestKept) return joined;
  if (++childCount > mostKept) {
    children.clear();
    childCount = 1;
  }
  const name = interned(joined);
  const names = children.get(parent) ?? new Map<string, string>();
  children.set(interned(parent), names.set(interned(key), name));
  return name;
}
