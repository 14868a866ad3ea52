import { CountBadge, PageHeader } from '../../ui/layout';
import { RefreshButton } from '../../ui/refresh-button';
import { TabView } from '../../ui/tab-view';
import { useUrlState } from '../../ui/url-state';
import { AlertsView } from '../alerts/alerts-view';
import { useNewAlertCounts } from '../alerts/new-alerts';
import { CompactDashboard } from '../events/compact-dashboard';
import { RulesView } from '../rules/rules-view';
import { ReconnectButton, StreamBadge } from '../stream/stream-controls';
import { Analytics } from './analytics';
import './correlation.css';
import { EngineStatus, ReinitializeButton } from './engine-status';
import { noFilters } from './list-filters';

const views = { rules: RulesView, alerts: AlertsView, analytics: Analytics };

export default function CorrelationView() {
  const url = useUrlState();
  const section = url.oneOf('section', ['rules', 'analytics']) ?? 'alerts';
  const { counts } = useNewAlertCounts();
  const View = views[section];

  return (
    <>
      <PageHeader
        title="Advanced Correlation Engine"
        subtitle="Rules that turn related events into alerts"
      >
        <StreamBadge />
        <ReconnectButton />
        <ReinitializeButton />
        <RefreshButton failure="Failed to refresh rules and alerts" />
      </PageHeader>
      <EngineStatus />

      <section className="panel correlation">
        <TabView
          tabs={[
            { id: 'rules', title: 'Rule Management' },
            {
              id: 'alerts',
              title: 'Alerts',
              badge: <CountBadge severity="high" count={counts && counts.critical + counts.high} />,
            },
            { id: 'analytics', title: 'Analytics' },
          ]}
          selected={section}
          onSelect={(id) =>
            url.filter({ ...noFilters, view: undefined, section: id === 'alerts' ? undefined : id })
          }
        >
          <View />
        </TabView>
      </section>
      {section === 'alerts' && <CompactDashboard />}
    </>
  );
}
