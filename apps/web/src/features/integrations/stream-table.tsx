import type { Integration, StreamHealth } from '@guardianx/contracts';
import { Table, type Column } from '../../ui/data-table';
import { formatCount, formatTime, plural } from '../../ui/format';
import { ProblemText } from './problems';
import { When } from './state-tag';

function Health({ stream }: { stream: StreamHealth }) {
  const { problem, lastError, lastSync, retryAt, skipped, lastSkip } = stream;
  return (
    <div className="stream-health">
      {problem ? (
        <p className="bad">
          <ProblemText problem={problem} />
        </p>
      ) : (
        <p>{lastSync ? 'Working' : 'Its first sync has not finished'}</p>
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

const columns: Column<StreamHealth>[] = [
  { header: 'Stream', width: 220, cell: ({ label }) => <span className="name">{label}</span> },
  { header: 'Last sync', width: 110, labelled: true, cell: (it) => <When time={it.lastSync} /> },
  { header: 'Records', width: 110, labelled: true, cell: ({ stored }) => formatCount(stored) },
  { header: 'Health', cell: (stream) => <Health stream={stream} /> },
];

export function StreamTable({ integration: { name, streams } }: { integration: Integration }) {
  if (streams.length === 0) return null;
  return <Table label={`Streams of ${name}`} columns={columns} rows={streams} />;
}
