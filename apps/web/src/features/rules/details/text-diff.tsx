import { diffLines } from 'diff';
import { useMemo } from 'react';

const context = 3;

/** Leaves out the middle of a long run of unchanged lines. */
const shorten = (lines: string[]) =>
  lines.length > 3 * context
    ? lines.toSpliced(
        context,
        lines.length - 2 * context,
        `⋯ ${lines.length - 2 * context} lines unchanged`,
      )
    : lines;

export function TextDiff({ from, to }: { from: string; to: string }) {
  const changes = useMemo(
    () =>
      // Two long texts with little in common would take minutes, and are shown whole instead.
      diffLines(from, to, { timeout: 1000, ignoreNewlineAtEof: true, stripTrailingCr: true }) ?? [
        { value: from, removed: true, added: false },
        { value: to, removed: false, added: true },
      ],
    [from, to],
  );

  return (
    <pre className="text-diff" role="group" aria-label="Changes" tabIndex={0}>
      {changes.map(({ value, added, removed }, index) => {
        const [Part, sign] = added
          ? (['ins', '+'] as const)
          : removed
            ? (['del', '-'] as const)
            : (['div', ' '] as const);
        const all = value.replace(/\n$/, '').split('\n');
        const lines = added || removed || changes.length === 1 ? all : shorten(all);
        return <Part key={index}>{lines.map((line) => `${sign} ${line}`).join('\n')}</Part>;
      })}
    </pre>
  );
}
