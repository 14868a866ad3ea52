import { Button, Classes } from '@blueprintjs/core';
import { HistoryIcon } from '@blueprintjs/icons';
import { limits } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { hasStatus } from '../../api/http';
import { SearchBox } from '../../ui/filters';
import { CountBadge, PageHeader } from '../../ui/layout';
import { Pager } from '../../ui/pager';
import { RefreshButton } from '../../ui/refresh-button';
import { ErrorPanel } from '../../ui/states';
import { TabView } from '../../ui/tab-view';
import { NewAlertsStrip } from '../alerts/new-alerts';
import { searchUrl } from '../search/search-state';
import { ReconnectButton, StreamBadge } from '../stream/stream-controls';
import { EventsTable } from './events-table';
import { GettingStarted } from './getting-started';
import { Histogram } from './histogram';
import { NoLogs } from './no-logs';
import { RangePicker } from './range-picker';
import { SourceBadges } from './source-badges';
import { SummaryCards } from './summary-cards';
import { describeSpan } from './time-range';
import {
  pageSize,
  useDashboardState,
  viewNames,
  views,
  type DashboardState,
} from './use-dashboard-state';
import { useEvents, useSummary, type Summary } from './use-events';

export default function EventsDashboard() {
  const state = useDashboardState();
  const summary = useSummary(state.filter);
  const chart = useSummary(state.viewFilter);
  const events = useEvents(state.viewFilter, state.page, pageSize);
  const refusal = hasStatus(events.error, 400) ? events.error : null;
  const chartError = events.error ? null : (chart.error ?? summary.error);

  return (
    <>
      <PageHeader
        title="Security Events Dashboard"
        subtitle="Real-time security log monitoring and analysis"
      >
        <StreamBadge />
        <ReconnectButton />
        <RefreshButton failure="Failed to refresh logs" />
      </PageHeader>
      {summary.data?.stored === null ? <GettingStarted /> : <NewAlertsStrip />}
      <SummaryCards summary={summary} />

      <section className="panel" aria-label="Events">
        <TabView
          tabs={viewTabs(summary.data?.severities)}
          selected={state.view}
          onSelect={state.setView}
        >
          <div className="panel-bar">
            <SearchBox
              label="Search events"
              placeholder='Search, such as "failed password" user.name:root'
              maxLength={limits.queryLength}
              value={state.filter.q}
              invalid={refusal !== null && state.filter.q !== undefined}
              onSearch={state.setSearch}
            />
            <RangePicker range={state.filter.range} onChange={state.setRange} />
            <Link className={Classes.BUTTON} to={searchUrl(state.viewFilter)}>
              Open in Search
            </Link>
            <div className="row sources" role="group" aria-label="Sources">
              <SourceBadges
                sources={summary.data?.sources ?? []}
                selected={state.filter.source}
                onSelect={state.setSource}
              />
            </div>
          </div>

          {chartError && <ErrorPanel title="Failed to count events" error={chartError} />}
          {chart.isPending && !refusal && (
            <div className={`histogram-skeleton ${Classes.SKELETON}`} />
          )}
          {chart.data && chart.data.total > 0 && (
            <Histogram summary={chart.data} onZoom={state.setRange} />
          )}
          {refusal ? (
            <ErrorPanel title="This search cannot run" error={refusal} />
          ) : (
            <EventsTable
              events={events}
              skeletonRows={pageSize}
              showCategory
              empty={
                <NoLogs view={state.view}>
                  {summary.data && <WaysOut state={state} summary={summary.data} />}
                </NoLogs>
              }
            />
          )}
          <Pager list={events.data} depth={limits.eventPageDepth} />
        </TabView>
      </section>
    </>
  );
}

const viewTabs = (counts?: Summary['severities']) =>
  viewNames.map((id) => ({
    id,
    title: views[id].title,
    badge: (id === 'critical' || id === 'high') && (
      <CountBadge severity={id} count={counts?.[id]} />
    ),
  }));

/** The buttons that lead from an empty list to events. */
function WaysOut({ state, summary }: { state: DashboardState; summary: Summary }) {
  const { stored, from, to, total } = summary;
  const reachesOutside = stored && total === 0 && (stored.from < from || stored.to > to);
  return (
    <>
      {reachesOutside && (
        <Button
          intent="primary"
          icon={<HistoryIcon />}
          text={`Show stored events: ${describeSpan(stored)}`}
          onClick={() => state.setRange(stored)}
        />
      )}
      {(state.filter.q ?? state.filter.source) && (
        <Button text="Clear filters" onClick={state.clearFilters} />
      )}
    </>
  );
}
