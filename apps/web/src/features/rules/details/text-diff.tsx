import { diffLines } from 'diff';
import { useMemo } from 'react';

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
        const lines = value.replace(/\n$/, '').split('\n');
        return <Part key={index}>{lines.map((line) => `${sign} ${line}`).join('\n')}</Part>;
      })}
    </pre>
  );
}
