import { ErrorIcon, TickCircleIcon } from '@blueprintjs/icons';
import { problemTitles, type ConnectionTest, type Problem } from '@guardianx/contracts';
import { reveal } from '../../ui/reveal';
import { toast } from '../../ui/toast';
import './integrations.css';

export function ProblemText({ problem: { kind, message } }: { problem: Problem }) {
  return (
    <>
      <strong>{problemTitles[kind]}.</strong> {message}
    </>
  );
}

/** An integration's errors stay a second longer than others. */
export const toastFailure = (title: string, cause?: Error): void => toast.error(title, cause, 6000);

export function TestResults({ test }: { test: ConnectionTest }) {
  if (test.streams.length === 0)
    return (
      <p ref={reveal} role="status">
        With no secret or certificate, there is nothing to test.
      </p>
    );
  return (
    <ul ref={reveal} className="test-results" aria-label="Test results" aria-live="polite">
      {test.streams.map(({ id, label, problem }) => (
        <li key={id}>
          {problem ? <ErrorIcon className="bad" /> : <TickCircleIcon className="good" />}
          <span className="name">{label}</span>
          <span>{problem ? <ProblemText problem={problem} /> : 'Works'}</span>
        </li>
      ))}
    </ul>
  );
}
