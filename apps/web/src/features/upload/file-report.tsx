import { ProgressBar, Tag } from '@blueprintjs/core';
import { DocumentIcon } from '@blueprintjs/icons';
import { Link } from 'react-router-dom';
import { capitalise, formatBytes, formatCount, formatSpan, plural } from '../../ui/format';
import { eventsUrl } from '../log-ingestion/links';
import type { Job, Report } from './report';

const intents = {
  queued: 'none',
  sending: 'primary',
  done: 'success',
  cancelled: 'warning',
  failed: 'danger',
} as const;

interface FileReportProps {
  job: Job;
  report: Report;
  /** Called as the link to the events is followed. Without it there is no link. */
  onLeave?: () => void;
}

export function FileReport({ job: { file, source }, report, onLeave }: FileReportProps) {
  const { state, accepted, skipped, skips, doubts, problem, from, to } = report;
  const stopped = (state === 'cancelled' || state === 'failed') && accepted > 0;
  const notes = [
    ...skips.map(({ line, text }) => ({ line, text: `Left out: ${text}` })),
    ...doubts.map(({ line, text }) => ({ line, text: capitalise(text) })),
  ].sort((a, b) => a.line - b.line);

  return (
    <li className="stack" aria-label={file.name}>
      <div className="cell-line">
        <DocumentIcon className="muted" />
        <span className="name truncate">{file.name}</span>
        <span className="muted time">{formatBytes(file.size)}</span>
        <Tag className="push" minimal intent={intents[state]}>
          {capitalise(state)}
        </Tag>
      </div>
      {state === 'sending' && (
        <ProgressBar
          aria-label={`Upload of ${file.name}`}
          intent="primary"
          stripes={false}
          value={report.bytesRead / (file.size || 1)}
        />
      )}
      {state !== 'queued' && (
        <div className="row">
          <span>
            {plural(accepted, 'log')} accepted
            {skipped > 0 && `, ${formatCount(skipped)} left out`}
            {stopped && `, as far as line ${formatCount(report.line)}`}
          </span>
          {from && to && <span className="muted time">{formatSpan(from, to)}</span>}
          {from && to && onLeave && (
            <Link className="push" to={eventsUrl({ source, from, to })} onClick={onLeave}>
              View events
            </Link>
          )}
        </div>
      )}
      {problem && (
        <p className={`notice notice-${state === 'failed' ? 'error' : 'warning'}`} role="alert">
          {problem}
        </p>
      )}
      {notes.length > 0 && (
        <ul className="notice notice-warning upload-notes" aria-label="Notes">
          {notes.map(({ line, text }, index) => (
            <li key={index}>
              <strong>Line {formatCount(line)}</strong> {text}
            </li>
          ))}
          {skipped > skips.length && <li>{formatCount(skipped - skips.length)} more left out.</li>}
        </ul>
      )}
    </li>
  );
}
