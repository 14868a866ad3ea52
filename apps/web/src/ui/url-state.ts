import { useSearchParams, type NavigateOptions } from 'react-router-dom';

type Changes = Record<string, string | number | undefined>;

/** A view's state, kept in the query string so that it can be linked to and gone back from. */
export function useUrlState(pageParameter = 'page') {
  const [params, setParams] = useSearchParams();
  const text = (name: string) => params.get(name) || undefined;
  const page = Number(text(pageParameter));

  const set = (changes: Changes, options?: NavigateOptions) => {
    // Read from the address bar: a change made a moment ago may not have rendered yet.
    const next = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === undefined || value === '') next.delete(name);
      else next.set(name, String(value));
    }
    setParams(next, options);
  };

  return {
    text,
    oneOf: <T extends string>(name: string, choices: readonly T[]) =>
      choices.find((choice) => choice === text(name)),
    page: Number.isSafeInteger(page) && page > 0 ? page : 1,
    set,
    setPage: (to: number, options?: NavigateOptions) =>
      set({ [pageParameter]: to === 1 ? undefined : to }, options),
    /** A change to what is listed goes back to the first page. */
    filter: (changes: Changes) => set({ ...changes, [pageParameter]: undefined }),
  };
}
