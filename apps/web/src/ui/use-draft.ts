import { useState } from 'react';
import type { Problems } from './form';

/** A form's values, held in state, with the props that bind a control to one of them. */
export function useDraft<Draft extends object>(initial: Draft) {
  const [draft, setDraft] = useState(initial);
  const [problems, setProblems] = useState<Problems>({});

  const change = (name: keyof Draft & string, value: string | boolean) => {
    setDraft((old) => ({ ...old, [name]: value }));
    setProblems((old) => ({ ...old, [name]: undefined }));
  };

  return {
    draft,
    change,
    problems,
    setProblems,
    text: (name: keyof Draft & string) => ({
      name,
      value: String(draft[name]),
      problem: problems[name],
      onValueChange: (value: string) => change(name, value),
    }),
    flag: (name: keyof Draft & string) => ({
      name,
      checked: draft[name] === true,
      onChange: () => change(name, draft[name] !== true),
    }),
  };
}

export type DraftForm<Draft extends object> = ReturnType<typeof useDraft<Draft>>;
