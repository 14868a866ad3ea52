import { limits, type RuleKind } from '@guardianx/contracts';

/** What a rule needs of others. It is stored with the rule, so that a list parses no YAML. */
export interface RuleLinks {
  kind: RuleKind;
  /** What a correlation or a filter may call it, besides its id. */
  name?: string;
  /** The ids or names of the rules that it refers to. */
  rules: string[];
  /** Names in its aliases that `rules` lacks, and which must be other names for those rules. */
  aliased?: string[];
  lists: string[];
  /** The rules of this correlation raise their own alerts too. */
  generate: boolean;
}

export interface LinkedRule {
  id: string;
  isActive: boolean;
  silent?: boolean;
  links: RuleLinks;
}

export interface Linking<R extends LinkedRule = LinkedRule> {
  /** Why a rule cannot run, by its id. */
  problems: Map<string, string>;
  /** For each rule that raises no alerts of its own, the correlations that take them over. */
  feeds: Map<string, string[]>;
  missingLists: string[];
  /** The Sigma rules and correlations that go by an id or a name. */
  find: (reference: string) => R[];
}

const deepestChain = 5;

const isCorrelation = ({ links }: LinkedRule) => links.kind === 'sigma-correlation';

function finderOf<R extends LinkedRule>(rules: R[]): (reference: string) => R[] {
  const byId = new Map<string, R>();
  const byName = new Map<string, R[]>();
  for (const rule of rules) {
    const { kind, name } = rule.links;
    if (kind !== 'sigma' && kind !== 'sigma-correlation') continue;
    byId.set(rule.id.toLowerCase(), rule);
    if (name !== undefined) byName.set(name, [...(byName.get(name) ?? []).slice(0, 1), rule]);
  }
  return (reference) => {
    const rule = byId.get(reference.toLowerCase());
    return rule ? [rule] : (byName.get(reference) ?? []);
  };
}

function problemOf(rule: LinkedRule, find: Linking['find'], listNames: ReadonlySet<string>) {
  let detections = 0;
  const check = (next: LinkedRule, path: LinkedRule[]): string | undefined => {
    const { kind, lists, rules, aliased } = next.links;
    const subject = next === rule ? 'It' : `Its rule ${next.links.name ?? next.id}`;
    if (path.includes(next)) return `${subject} refers to itself`;
    if (path.length > deepestChain) return `A chain may be ${deepestChain} correlations long`;
    const list = lists.find((name) => !listNames.has(name));
    if (list !== undefined) return `${subject} needs the list ${list}, which is not set`;
    if (kind === 'sigma-filter' && rules.length > 0 && rules.every((one) => !find(one)[0]))
      return 'None of the rules that it filters is there';
    if (kind === 'sigma-filter' && rules.length > 0 && rules.flatMap(find).every(isCorrelation))
      return 'A filter cannot apply to a correlation: name the rules that the correlation uses';
    if (kind !== 'sigma-correlation') {
      const isTooMany = ++detections > limits.patternsPerRule;
      return isTooMany ? `A chain may use up to ${limits.patternsPerRule} rules` : undefined;
    }
    for (const reference of rules) {
      const [found, other] = find(reference);
      if (!found) return `${subject} needs the Sigma rule ${reference}, which is not there`;
      if (other) return `Several rules have the name ${reference}: refer to one by its id`;
      const problem = check(found, [...path, next]);
      if (problem) return problem;
    }
    const own = rules.flatMap(find);
    const stray = aliased?.find((name) => !find(name).some((one) => own.includes(one)));
    return stray && `${subject} has an alias for ${stray}, which is not one of its rules`;
  };
  return check(rule, []);
}

function feedsOf(correlations: LinkedRule[], find: Linking['find']): Map<string, string[]> {
  const feeds = new Map<string, Set<string>>();
  const generated = new Set<string>();
  const visit = (top: LinkedRule, { links }: LinkedRule) => {
    for (const used of links.rules.flatMap(find)) {
      if (links.generate) generated.add(used.id);
      // Trying a correlation in silence must not switch off a rule that people rely on.
      else if (!top.silent || used.silent)
        feeds.set(used.id, (feeds.get(used.id) ?? new Set<string>()).add(top.id));
      visit(top, used);
    }
  };
  for (const correlation of correlations) visit(correlation, correlation);
  return new Map([...feeds].filter(([id]) => !generated.has(id)).map(([id, by]) => [id, [...by]]));
}

/** Works out what the rules of a set mean for one another. */
export function linkRules<R extends LinkedRule>(
  rules: R[],
  listNames: ReadonlySet<string>,
): Linking<R> {
  const find = finderOf(rules);
  const problems = new Map<string, string>();
  for (const rule of rules) {
    const problem = problemOf(rule, find, listNames);
    if (problem) problems.set(rule.id, problem);
  }
  const running = rules.filter(
    ({ id, isActive, links }) =>
      isActive && links.kind === 'sigma-correlation' && !problems.has(id),
  );
  const needed = new Set(rules.flatMap(({ links }) => links.lists));
  return {
    problems,
    feeds: feedsOf(running, find),
    missingLists: [...needed].filter((name) => !listNames.has(name)).sort(),
    find,
  };
}
