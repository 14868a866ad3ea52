import { Button } from '@blueprintjs/core';
import { ChevronRightIcon, ShieldIcon } from '@blueprintjs/icons';
import { alertStatuses, routes, type AlertSummary } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useRoute } from '../../api/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { formatCount } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { DemoTag, SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import { ListFilters, useListFilters } from '../correlation/list-filters';
import { AlertDialog } from './alert-dialog';
import { AlertGroup } from './alert-group';
import { groupValues } from './alert-links';
import { correlationRefresh } from './new-alerts';
import { StatusTag } from './status-tag';

const firstSentence = (text: string) => text.split(/(?<=\.)\s+(?=\p{Lu})/u, 1)[0];

export function AlertsTable() {
  const url = useUrlState();
  const filters = useListFilters(alertStatuses);
  const alerts = useRoute(
    routes.listAlerts,
    { query: { ...filters.query, relatedLogs: false } },
    { ...correlationRefresh, placeholderData: keepPreviousData },
  );
  const openedId = url.text('alert');
  const open = ({ id }: AlertSummary) => url.set({ alert: id });

  const columns: Column<AlertSummary>[] = [
    { header: 'Timestamp', width: 148, cell: ({ timestamp }) => <Time value={timestamp} /> },
    {
      header: 'Rule Name',
      cell: ({ ruleName, demo }) => (
        <>
          <span className="name">{ruleName}</span> {demo && <DemoTag />}
        </>
      ),
    },
    { header: 'Group', width: 184, cell: (alert) => <AlertGroup alert={alert} /> },
    {
      header: 'Count',
      width: 70,
      align: 'end',
      labelled: true,
      cell: ({ count }) => formatCount(count),
    },
    {
      header: 'Description',
      cell: ({ description, message }) => (
        <div className="muted two-lines" title={description}>
          {description ? firstSentence(description) : message}
        </div>
      ),
    },
    { header: 'Severity', width: 90, cell: ({ severity }) => <SeverityTag severity={severity} /> },
    { header: 'Status', width: 104, cell: ({ status }) => <StatusTag status={status} /> },
    {
      header: 'Details',
      width: 68,
      align: 'end',
      cell: (alert) => (
        <Button
          variant="minimal"
          size="small"
          icon={<ChevronRightIcon />}
          aria-label={`Details of ${alert.ruleName} ${groupValues(alert)}`}
          onClick={() => open(alert)}
        />
      ),
    },
  ];

  return (
    <>
      <ListFilters noun="alerts" filters={filters} />
      <DataTable
        label="Alerts"
        columns={columns}
        query={alerts}
        rows={alerts.data?.alerts}
        failure="Failed to load alerts"
        onOpen={open}
        empty={
          <EmptyState icon={<ShieldIcon />} title="No alerts found" actions={filters.clearButton}>
            {filters.clearButton
              ? 'No alert matches these filters.'
              : 'An alert appears here as soon as incoming events match an active rule.'}
          </EmptyState>
        }
      />
      <Pager list={alerts.data} />
      {openedId && (
        <AlertDialog key={openedId} id={openedId} onClose={() => url.set({ alert: undefined })} />
      )}
    </>
  );
}
