import { CrossIcon, ErrorIcon, TickIcon, WarningSignIcon } from '@blueprintjs/icons';
import type { Reply, routes } from '@guardianx/contracts';
import { plural } from '../../../ui/format';

export type Check = Reply<typeof routes.checkRules>;

interface CheckResultsProps {
  check: Check | undefined;
  /** The text has changed since. */
  stale: boolean;
  onGoTo: (line: number) => void;
}

function summarise({ rules, problems, blocked, tests }: Check): string {
  const passed = tests.filter((test) => test.passed).length;
  return [
    plural(rules.length, 'rule'),
    problems.length > 0 ? plural(problems.length, 'problem') : 'No problems',
    ...(blocked.length > 0 ? [`${blocked.length} blocked`] : []),
    tests.length > 0 ? `${passed} of ${plural(tests.length, 'test')} passed` : 'No tests',
  ].join(' · ');
}

export function CheckResults({ check, stale, onGoTo }: CheckResultsProps) {
  const tests = check?.tests.toSorted((one, other) => Number(one.passed) - Number(other.passed));
  return (
    <section className="check-results" aria-label="Check" aria-busy={stale} tabIndex={0}>
      <p className="name" role="status">
        {check ? summarise(check) : 'Checking...'}
      </p>
      <ul className="plain-list">
        {check?.problems.map(({ line, reason }, index) => (
          <li key={index}>
            <ErrorIcon className="bad" size={14} />
            <button className="cell-button" onClick={() => onGoTo(line)}>
              <span className="bad">Line {line}:</span> {reason}
            </button>
          </li>
        ))}
        {check?.blocked.map(({ line, reason }, index) => (
          <li key={`blocked ${index}`}>
            <WarningSignIcon className="muted" size={14} />
            <button className="cell-button" onClick={() => onGoTo(line)}>
              Line {line}: can be saved, but not run yet. {reason}
            </button>
          </li>
        ))}
        {tests?.map(({ name, passed, reason }, index) => (
          <li key={`test ${index}`}>
            {passed ? (
              <TickIcon className="good" size={14} />
            ) : (
              <CrossIcon className="bad" size={14} />
            )}
            <span>
              {passed ? 'Passed' : 'Failed'}: {name} <span className="muted">{reason}</span>
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
}
