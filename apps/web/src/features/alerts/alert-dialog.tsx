import { Dialog } from '@blueprintjs/core';
import { DisableIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { hasStatus } from '../../api/http';
import { useRoute } from '../../api/queries';
import { EmptyState, ErrorPanel, Loading } from '../../ui/states';
import { TabView } from '../../ui/tab-view';
import { useFocusReturn } from '../../ui/use-focus-return';
import { RuleOverview } from '../rules/details/rule-overview';
import { ruleUrl } from '../rules/rule-links';
import { AlertOverview } from './alert-overview';
import { correlationRefresh } from './new-alerts';
import { RelatedLogs } from './related-logs';

export function AlertDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const query = useRoute(routes.getAlert, { params: { id } }, correlationRefresh);
  const [tab, setTab] = useState('overview');
  const alert = query.data;
  useFocusReturn();

  return (
    <Dialog isOpen className="tabbed-dialog" title={alert?.ruleName ?? 'Alert'} onClose={onClose}>
      {query.isPending && <Loading />}
      {query.error && (
        <ErrorPanel title="Failed to load the alert" error={query.error} onRetry={query.refetch} />
      )}
      {alert && (
        <TabView
          tabs={[
            { id: 'overview', title: 'Overview' },
            { id: 'logs', title: `Related Logs (${alert.relatedLogs.length})` },
            { id: 'rule', title: 'Rule Details' },
          ]}
          selected={tab}
          onSelect={setTab}
        >
          {tab === 'overview' && <AlertOverview alert={alert} />}
          {tab === 'logs' && <RelatedLogs alert={alert} />}
          {tab === 'rule' && <RuleDetails id={alert.ruleId} />}
        </TabView>
      )}
    </Dialog>
  );
}

function RuleDetails({ id }: { id: string }) {
  const { data: rule, error, refetch } = useRoute(routes.getRule, { params: { id } });
  const title = 'Rule details not available';
  if (hasStatus(error, 404)) {
    return (
      <EmptyState icon={<DisableIcon />} title={title}>
        The rule was deleted after it raised this alert.
      </EmptyState>
    );
  }
  if (error) return <ErrorPanel title={title} error={error} onRetry={refetch} />;
  if (!rule) return <Loading />;

  return (
    <div className="stack">
      <h2>
        <Link to={ruleUrl(id)}>{rule.name}</Link>
      </h2>
      <RuleOverview rule={rule} />
    </div>
  );
}
