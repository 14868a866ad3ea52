import { Classes, HTMLSelect } from '@blueprintjs/core';
import { routes, type Severity } from '@guardianx/contracts';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from 'react-router-dom';
import { call } from '../../api/call';
import { useCan } from '../../api/session';
import { formatCount } from '../../ui/format';
import { ErrorPanel } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { alertsUrl } from '../alerts/alert-links';
import { Histogram } from '../events/histogram';
import {
  defaultPreset,
  describeSliding,
  fixSpan,
  presetNames,
  spanBefore,
  type FixedSpan,
  type Preset,
} from '../events/time-range';
import { useSummary, type Summary } from '../events/use-events';
import { eventsUrl } from '../log-ingestion/links';
import { describeChange } from './change';
import { Figure } from './figure';

const periods = presetNames.map((value) => ({ value, label: describeSliding(value) }));

/** Under a key of its own, which the stream does not renew. A slow count is made less often. */
function useCounted<T>(
  name: string,
  period: Preset,
  count: (span: FixedSpan, signal: AbortSignal) => Promise<T>,
) {
  return useQuery({
    queryKey: ['trend', name, period],
    async queryFn({ signal }) {
      const began = Date.now();
      const counted = await count(fixSpan(period, began), signal);
      return { counted, tookMs: Date.now() - began };
    },
    select: ({ counted }) => counted,
    refetchInterval: ({ state }) => Math.max(15_000, 50 * (state.data?.tookMs ?? 0)),
  });
}

const holdsDemo = (summary?: Summary) => summary?.sources.some(({ demo }) => demo);

/** Events and alerts over a period, against the period before. */
export function Activity({ className }: { className: string }) {
  const url = useUrlState();
  const navigate = useNavigate();
  const can = useCan();
  const period = url.oneOf('period', presetNames) ?? defaultPreset;
  const summary = useSummary({ range: period });
  const now = summary.isPlaceholderData ? undefined : summary.data;
  const before = useCounted('events', period, (span, signal) =>
    call(routes.summariseEvents, { query: { ...spanBefore(span), ownSignIns: false } }, signal),
  ).data;
  // The demo plays one full day after a thin past, which would read as a surge.
  const hasDemo = holdsDemo(now) || holdsDemo(before);
  const isCompared = now !== undefined && before !== undefined && !hasDemo;

  const eventFigure = (label: string, severity?: Severity) => {
    const countIn = (counted: Summary) => (severity ? counted.severities[severity] : counted.total);
    const view = severity && { view: severity };
    return (
      <Figure
        label={label}
        value={now && countIn(now)}
        to={eventsUrl({ range: period, ...view })}
        error={summary.error}
        severity={severity}
        demo={!severity && holdsDemo(now)}
      >
        {isCompared && (
          <Change
            now={countIn(now)}
            before={countIn(before)}
            to={eventsUrl({ from: before.from, to: before.to, ...view })}
          />
        )}
      </Figure>
    );
  };

  return (
    <section className={`panel activity ${className}`} aria-label="Activity">
      <div className="panel-bar">
        <h2>Activity</h2>
        <span className="muted">
          {hasDemo ? 'demo data has no trend' : 'against the period before'}
        </span>
        <HTMLSelect
          className="push"
          aria-label="Period"
          options={periods}
          value={period}
          onChange={(event) => url.set({ period: event.target.value })}
        />
      </div>
      <div className="figures">
        {eventFigure('Events')}
        {eventFigure('Critical events', 'critical')}
        {eventFigure('High events', 'high')}
        {can('alerts:read') && <AlertTrend period={period} isCompared={isCompared} />}
      </div>
      {summary.error && (
        <ErrorPanel
          title="Failed to count events"
          error={summary.error}
          onRetry={summary.refetch}
        />
      )}
      {!now && !summary.error && <div className={`histogram-skeleton ${Classes.SKELETON}`} />}
      {now?.total === 0 && (
        <p className="list-empty">No events in this period. Try a longer one.</p>
      )}
      {now && now.total > 0 && (
        <Histogram
          summary={now}
          onZoom={({ from = now.from, to = now.to }) => void navigate(eventsUrl({ from, to }))}
        />
      )}
    </section>
  );
}

function AlertTrend({ period, isCompared }: { period: Preset; isCompared: boolean }) {
  const { data, error } = useCounted('alerts', period, (span, signal) => {
    const count = async (within: FixedSpan) => {
      const query = { ...within, pageSize: 1, relatedLogs: false };
      const { total } = await call(routes.listAlerts, { query }, signal);
      return { total, url: alertsUrl(within) };
    };
    return Promise.all([count(span), count(spanBefore(span))]);
  });
  const [now, before] = data ?? [];
  return (
    <Figure label="Alerts" value={now?.total} to={now?.url ?? alertsUrl()} error={error}>
      {isCompared && now && before && (
        <Change now={now.total} before={before.total} to={before.url} />
      )}
    </Figure>
  );
}

function Change({ now, before, to }: { now: number; before: number; to: string }) {
  return (
    <>
      {describeChange(now, before)} <Link to={to}>{formatCount(before)}</Link>
    </>
  );
}
