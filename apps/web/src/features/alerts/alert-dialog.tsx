import { Dialog, Tab, Tabs } from '@blueprintjs/core';
import { routes } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';
import { ErrorPanel, Loading } from '../../ui/states';
import { RuleDetails } from '../rules/rule-details';
import { AlertOverview } from './alert-overview';
import { correlationRefresh } from './new-alerts';
import { RelatedLogs } from './related-logs';

export function AlertDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const query = useRoute(routes.getAlert, { params: { id } }, correlationRefresh);
  const alert = query.data;

  return (
    <Dialog isOpen className="alert-dialog" title={alert?.ruleName ?? 'Alert'} onClose={onClose}>
      {query.isPending && <Loading />}
      {query.error && (
        <ErrorPanel title="Failed to load the alert" error={query.error} onRetry={query.refetch} />
      )}
      {alert && (
        <Tabs id="alert">
          <Tab id="overview" title="Overview" panel={<AlertOverview alert={alert} />} />
          <Tab
            id="logs"
            title={`Related Logs (${alert.relatedLogs.length})`}
            panel={<RelatedLogs alert={alert} />}
          />
          <Tab id="rule" title="Rule Details" panel={<RuleDetails id={alert.ruleId} />} />
        </Tabs>
      )}
    </Dialog>
  );
}
