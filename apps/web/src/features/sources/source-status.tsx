import { Tag } from '@blueprintjs/core';
import { ErrorIcon } from '@blueprintjs/icons';
import type { Source } from '@guardianx/contracts';
import { capitalise, formatSeconds } from '../../ui/format';

export function SourceStatus({
  source: { status, silent, silentAfterSeconds },
}: {
  source: Source;
}) {
  return (
    <>
      {silent && (
        <Tag
          minimal
          intent="warning"
          htmlTitle={`No log for more than ${formatSeconds(silentAfterSeconds ?? 0)}`}
        >
          Silent
        </Tag>
      )}
      <Tag minimal intent={status === 'connected' ? 'success' : 'danger'}>
        {capitalise(status)}
      </Tag>
    </>
  );
}

export function SourceProblem({ source: { problem } }: { source: Source }) {
  if (problem === null) return null;
  return (
    <div className="notice notice-error">
      <ErrorIcon />
      <p>{problem}</p>
    </div>
  );
}
