import type { Rule } from '@guardianx/contracts';
import { useState } from 'react';
import type { Problems } from '../../../ui/form';
import type { RuleDraft } from './draft';
import { readDraft } from './read-draft';

/** The form's values. Problems show from the first attempt to use the rule, and go as they are mended. */
export function useRuleDraft(start: RuleDraft, saved?: Rule) {
  const [initial] = useState(start);
  const [draft, setDraft] = useState(initial);
  const [tried, setTried] = useState(false);
  const { rule, problems: allProblems } = readDraft(draft, saved);
  const problems: Problems = tried ? allProblems : {};
  const change = (changes: Partial<RuleDraft>) => setDraft((old) => ({ ...old, ...changes }));

  return {
    draft,
    rule,
    isChanged: JSON.stringify(draft) !== JSON.stringify(initial),
    problems,
    allProblems,
    showProblems: () => setTried(true),
    change,
    /** `path` is the value's place in a rule. */
    bind: <Key extends keyof RuleDraft>(key: Key, path: string = key) => ({
      name: path,
      value: draft[key],
      problem: problems[path],
      onValueChange: (value: RuleDraft[Key] extends string ? string : RuleDraft[Key]) =>
        change({ [key]: value }),
    }),
  };
}

export type RuleFormState = ReturnType<typeof useRuleDraft>;
