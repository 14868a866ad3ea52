import { Button } from '@blueprintjs/core';
import type { Reply, routes } from '@guardianx/contracts';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { CodeBlock } from '../../../ui/code-block';
import { Fold } from '../../../ui/fold';
import { formatCount, plural } from '../../../ui/format';
import { ErrorPanel, Notice } from '../../../ui/states';
import { listsUrl } from '../rule-links';

type Result = Reply<typeof routes.importRules>;

/** What became of one upload. */
export interface Outcome {
  path: string;
  result?: Result;
  error?: Error;
}

export function ImportReport({ outcomes, onLeave }: { outcomes: Outcome[]; onLeave: () => void }) {
  const results = outcomes.flatMap(({ result }) => result ?? []);
  const refused = results.flatMap((result) => result.refused);
  const blocked = results.flatMap((result) => result.blocked);
  const skipped = results.flatMap((result) => result.skipped);
  const counts = (['created', 'updated', 'unchanged'] as const).map(
    (key) => `${formatCount(results.reduce((sum, result) => sum + result[key], 0))} ${key}`,
  );

  return (
    <>
      {results.length > 0 && (
        <Notice
          tone={refused.length > 0 ? 'warning' : 'success'}
          title={[...counts, `${formatCount(refused.length)} refused`].join(', ')}
        />
      )}
      {outcomes.map(
        ({ path, error }, index) =>
          error && <ErrorPanel key={index} title={`Failed to import ${path}`} error={error} />,
      )}
      {skipped.length > 0 && (
        <Fold
          title={`${plural(skipped.length, 'file')} left out, from outside the folders of live rules`}
        >
          <CodeBlock label="files left out" text={skipped.join('\n')} />
        </Fold>
      )}
      {refused.length > 0 && (
        <section className="stack" aria-label="Refused">
          <h2>{formatCount(refused.length)} refused</h2>
          <ProblemList problems={refused} />
        </section>
      )}
      {blocked.length > 0 && (
        <section className="stack" aria-label="Blocked">
          <div>
            <h2>{plural(blocked.length, 'rule')} stored but blocked</h2>
            <p className="muted">
              Each runs as soon as the rule or the{' '}
              <Link to={listsUrl} onClick={onLeave}>
                named list
              </Link>{' '}
              that it needs is there.
            </p>
          </div>
          <ProblemList problems={blocked} />
        </section>
      )}
    </>
  );
}

const step = 100;

function ProblemList({ problems }: { problems: Result['refused'] }) {
  const [shown, setShown] = useState(step);
  return (
    <>
      <ul className="plain-list import-problems">
        {problems.slice(0, shown).map(({ file, line, rule, reason }, index) => (
          <li key={index}>
            <div>
              {rule && <span className="name">{rule}: </span>}
              {reason}
            </div>
            <code className="muted">
              {file}, line {line}
            </code>
          </li>
        ))}
      </ul>
      {problems.length > shown && (
        <Button text="Show more" onClick={() => setShown(shown + step)} />
      )}
    </>
  );
}
