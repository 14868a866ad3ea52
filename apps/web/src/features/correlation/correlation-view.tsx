import { WarningSignIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';
import { CountBadge, PageHeader, StatCard } from '../../ui/layout';
import { RefreshButton } from '../../ui/refresh-button';
import { TabView } from '../../ui/tab-view';
import { useUrlState } from '../../ui/url-state';
import { AlertsTable } from '../alerts/alerts-table';
import { correlationRefresh, useNewAlertCounts } from '../alerts/new-alerts';
import { CompactDashboard } from '../events/compact-dashboard';
import { RulesTable } from '../rules/rules-table';
import { ReconnectButton, StreamBadge } from '../stream/stream-controls';
import { noFilters } from './list-filters';

const useRuleCount = (status?: 'active') =>
  useRoute(routes.listRules, { query: { status, pageSize: 1 } }, correlationRefresh);

const engineStatuses = { active: 'Active', initializing: 'Initializing' };

export default function CorrelationView() {
  const url = useUrlState();
  const section = url.oneOf('section', ['rules']) ?? 'alerts';
  const { counts, query: newAlerts } = useNewAlertCounts();
  const [active, all] = [useRuleCount('active'), useRuleCount()];
  const engine = useRoute(routes.getEngine, {}, correlationRefresh);
  const status = engine.isError ? undefined : engine.data?.status;

  return (
    <>
      <PageHeader
        title="Advanced Correlation Engine"
        subtitle="Rules that turn related events into alerts"
      >
        <StreamBadge />
        <ReconnectButton />
        <RefreshButton failure="Failed to refresh rules and alerts" />
      </PageHeader>

      <div className="stats">
        <StatCard
          label="Engine Status"
          value={status ? engineStatuses[status] : 'Unavailable'}
          loading={engine.isPending}
        >
          {engine.isError && 'The service does not answer'}
          {status === 'initializing' && 'Events wait until it is running'}
        </StatCard>
        <StatCard
          label="Active Rules"
          value={active.data && all.data && `${active.data.total} / ${all.data.total}`}
          loading={active.isPending || all.isPending}
        >
          Active / total
        </StatCard>
        <StatCard
          label="Critical Alerts"
          severity="critical"
          value={counts?.critical}
          loading={newAlerts.isPending}
        >
          New alerts only
        </StatCard>
        <StatCard
          label="High Severity"
          severity="high"
          value={counts?.high}
          loading={newAlerts.isPending}
        >
          New alerts only
        </StatCard>
      </div>

      {active.data?.total === 0 && (
        <div className="notice notice-warning" role="status">
          <WarningSignIcon />
          <p>
            <strong>No rule is active.</strong> Events raise no alerts until you activate one.
          </p>
        </div>
      )}

      <section className="panel">
        <TabView
          tabs={[
            {
              id: 'alerts',
              title: 'Alerts',
              badge: <CountBadge severity="high" count={counts && counts.critical + counts.high} />,
            },
            { id: 'rules', title: 'Rule Management' },
          ]}
          selected={section}
          onSelect={(id) => url.filter({ ...noFilters, section: id === 'rules' ? id : undefined })}
        >
          {section === 'alerts' ? <AlertsTable /> : <RulesTable />}
        </TabView>
      </section>
      {section === 'alerts' && <CompactDashboard />}
    </>
  );
}
