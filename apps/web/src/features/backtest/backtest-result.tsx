import { ChevronRightIcon } from '@blueprintjs/icons';
import type { Alert, Backtest } from '@guardianx/contracts';
import { useState } from 'react';
import { formatCount, plural, revealDirection } from '../../ui/format';
import { Notice } from '../../ui/states';
import { SeverityMark } from '../../ui/tags';
import { Time } from '../../ui/time';
import { MatchedValues } from '../alerts/matched-values';
import { RelatedLogs } from '../alerts/related-logs';
import './backtest.css';

export function BacktestResult({ result }: { result: Backtest }) {
  const { alerts, total, events, hits, partial } = result;
  return (
    <>
      <div role="status">
        <h2>{total === 0 ? 'No alert' : plural(total, 'alert')} would have fired</h2>
        <p className="muted">
          {events === 0
            ? 'No events were read in this range.'
            : `${formatCount(hits)} of ${plural(events, 'event')} counted towards the rule.`}
          {total > alerts.length && ` These are the first ${formatCount(alerts.length)} alerts.`}
        </p>
      </div>
      {partial && (
        <Notice tone="warning" title="Only part of the range was read.">
          {partial}
        </Notice>
      )}
      <ol className="plain-list backtest-alerts" aria-label="Alerts that would have fired">
        {alerts.map((alert) => (
          <WouldBeAlert key={alert.id} alert={alert} />
        ))}
      </ol>
    </>
  );
}

function WouldBeAlert({ alert }: { alert: Alert }) {
  const [open, setOpen] = useState(false);
  return (
    <li>
      <details className="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>
          <ChevronRightIcon />
          <SeverityMark severity={alert.severity} />
          <span className="backtest-message">{revealDirection(alert.message)}</span>
          <span className="muted small push">
            {plural(alert.count, 'event')} · <Time value={alert.timestamp} />
          </span>
        </summary>
        {open && (
          <div className="stack">
            <MatchedValues alert={alert} />
            <h3>Evidence</h3>
            <RelatedLogs alert={alert} />
          </div>
        )}
      </details>
    </li>
  );
}
