import type { Integration, StreamHealth } from '@guardianx/contracts';
import { Table, type Column } from '../../ui/data-table';
import { formatCount, formatTime, plural } from '../../ui/format';
import { ProblemText } from './problems';
import { When } from './state-tag';

function Health({ stream, isPaused }: { stream: StreamHealth; isPaused: boolean }) {
  const { problem, lastError, lastSync, retryAt, skipped, lastSkip } = stream;
  const progress = lastSync ? 'Working' : 'Its first sync has not finished';
  return (
    <div className="stream-health">
      {problem ? (
        <p className="bad">
          <ProblemText problem={problem} />
        </p>
      ) : (
        <p>{isPaused ? 'Not collecting' : progress}</p>
      )}
      {retryAt && <p className="muted">It was asked to wait until {formatTime(retryAt)}.</p>}
      {!problem && lastError && (
        <p className="muted">
          Last error, <When time={lastError.at} />: {lastError.message}
        </p>
      )}
      {skipped > 0 && (
        <p className="muted">
          {plural(skipped, 'record')} skipped. The latest: {lastSkip}
        </p>
      )}
    </div>
  );
}

const columnsOf = (isPaused: boolean): Column<StreamHealth>[] => [
  { header: 'Stream', width: 220, cell: ({ label }) => <span className="name">{label}</span> },
  { header: 'Last sync', width: 110, labelled: true, cell: (it) => <When time={it.lastSync} /> },
  { header: 'Records', width: 110, labelled: true, cell: ({ stored }) => formatCount(stored) },
  { header: 'Health', cell: (stream) => <Health {...{ stream, isPaused }} /> },
];

export function StreamTable({
  integration: { name, state, streams },
}: {
  integration: Integration;
}) {
  if (streams.length === 0) return null;
  return (
    <Table label={`Streams of ${name}`} columns={columnsOf(state === 'paused')} rows={streams} />
  );
}
