import type { RuleDefinition } from '@guardianx/contracts';
import { linksOf, readAsWritten, type RuleLinks, type Switches } from '@guardianx/detection';
import { isDeepStrictEqual } from 'node:util';
import type { StoredDefinition } from './rule.schema';

/** A rule that has been checked, and is ready to be saved. */
export interface RuleDraft {
  id: string;
  definition: StoredDefinition;
  links: RuleLinks;
}

export function draftOf(id: string, rule: RuleDefinition): RuleDraft {
  const { id: given, ...definition } = rule;
  return { id, definition, links: linksOf(rule) };
}

export const switchesOf = ({ isActive, silent }: Switches): Switches => ({ isActive, silent });

export const withSwitches = (draft: RuleDraft, switches: Switches): RuleDraft => ({
  ...draft,
  definition: { ...draft.definition, ...switchesOf(switches) },
});

/** What a version holds. Switching a rule on, off or silent is not an edit to it. */
export const contentOf = ({ isActive, silent, ...content }: StoredDefinition) => content;

/** All that decides which events are hits and when they alert. A name, a note or a comment does not. */
export function logicOf(definition: StoredDefinition): unknown {
  const { sigma, requiredPatterns, detectionLogic, groupBy, quietPeriodSeconds } = definition;
  const { product, category, service } = definition.logsource ?? {};
  const { detection, correlation, filter } = (
    sigma === undefined ? {} : readAsWritten(sigma)
  ) as Record<string, unknown>;
  return {
    patterns: requiredPatterns.map(({ id, ...pattern }) => pattern),
    logsource: { product, category, service },
    sigma: { detection, correlation, filter },
    detectionLogic,
    groupBy,
    quietPeriodSeconds,
  };
}

const asStored = (value: unknown): unknown => JSON.parse(JSON.stringify(value));

/** The order of keys means nothing, and neither does one that is undefined. */
const sameBy =
  (partOf: (definition: StoredDefinition) => unknown) =>
  (a: StoredDefinition, b: StoredDefinition): boolean =>
    isDeepStrictEqual(asStored(partOf(a)), asStored(partOf(b)));

export const haveSameContent = sameBy(contentOf);
export const haveSameLogic = sameBy(logicOf);
