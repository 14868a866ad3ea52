import { Button, Tag } from '@blueprintjs/core';
import { FilterRemoveIcon, PlusIcon, TrashIcon } from '@blueprintjs/icons';
import { limits, routes, type Reply, type Rule } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { call } from '../../api/call';
import { useRoute } from '../../api/queries';
import { useCan } from '../../api/session';
import { ConfirmButton } from '../../ui/confirm-button';
import { DataTable, type Column } from '../../ui/data-table';
import { revealDirection } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { Time } from '../../ui/time';
import { toast } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { alertsUrl } from '../alerts/alert-links';
import { refetchRules } from '../rules/rule-changes';
import { ruleUrl } from '../rules/rule-links';
import { ExceptionDialog } from './exception-dialog';

type Exception = Reply<typeof routes.listExceptions>['exceptions'][number];

/** The exceptions of one rule, or of all. */
export function ExceptionsTable({ ruleId }: { ruleId?: string }) {
  const { page } = useUrlState();
  const canWrite = useCan()('rules:write');
  const query = useRoute(routes.listExceptions, {
    query: ruleId ? { ruleId, pageSize: limits.pageSize } : { page, pageSize: 20 },
  });

  const columns: (Column<Exception> | false)[] = [
    !ruleId && {
      header: 'Rule',
      cell: ({ ruleId, ruleName }) => <Link to={ruleUrl(ruleId)}>{ruleName}</Link>,
    },
    {
      header: 'Ignores events with',
      cell: ({ conditions }) =>
        conditions.map(({ field, value }, index) => (
          <div key={index} className="mono">
            <span className="muted">{field}</span> {revealDirection(value)}
          </div>
        )),
    },
    {
      header: 'Reason',
      cell: ({ reason, createdBy, alertId }) => (
        <>
          <p className="prose">{reason}</p>
          <span className="muted small">{createdBy} </span>
          {alertId && (
            <Link className="small" to={alertsUrl({ alert: alertId })}>
              View alert
            </Link>
          )}
        </>
      ),
    },
    {
      header: 'Expires',
      width: 148,
      labelled: true,
      cell: ({ expiresAt }) => (
        <>
          <Time value={expiresAt} />{' '}
          {Date.parse(expiresAt) <= query.dataUpdatedAt && <Tag minimal>Expired</Tag>}
        </>
      ),
    },
    canWrite && {
      header: 'Actions',
      width: 72,
      align: 'end',
      cell: (exception) => <DeleteException exception={exception} />,
    },
  ];

  return (
    <div className="exceptions">
      <DataTable
        label="Exceptions"
        columns={columns.filter((column) => column !== false)}
        query={query}
        rows={query.data?.exceptions}
        failure="Failed to load exceptions"
        empty={
          <EmptyState icon={<FilterRemoveIcon />} title="No exceptions">
            “Never alert on this again”, on an alert, makes its rule ignore such events for a time.
          </EmptyState>
        }
      />
      {!ruleId && <Pager list={query.data} />}
    </div>
  );
}

function DeleteException({ exception: { id, ruleName, reason } }: { exception: Exception }) {
  const remove = useMutation({
    mutationFn: () => call(routes.deleteException, { params: { id } }),
    onSuccess: () => toast.success('Exception deleted'),
    onError: (error) => toast.error('Failed to delete the exception', error),
    onSettled: refetchRules,
  });
  return (
    <ConfirmButton
      button={{ icon: <TrashIcon size={14} />, 'aria-label': `Delete the exception: ${reason}` }}
      title="Delete exception"
      action="Delete"
      mutation={remove}
    >
      <strong>{ruleName}</strong> will alert on these events again.
    </ConfirmButton>
  );
}

export function RuleExceptions({ rule: { id, kind } }: { rule: Rule }) {
  const canWrite = useCan()('rules:write');
  const [adding, setAdding] = useState(false);
  return (
    <div className="stack">
      {canWrite && kind !== 'sigma-filter' && (
        <div>
          <Button icon={<PlusIcon />} text="Add Exception" onClick={() => setAdding(true)} />
        </div>
      )}
      <ExceptionsTable ruleId={id} />
      {adding && <ExceptionDialog ruleId={id} onClose={() => setAdding(false)} />}
    </div>
  );
}
