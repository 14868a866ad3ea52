import { Button } from '@blueprintjs/core';
import { ListIcon, PlusIcon } from '@blueprintjs/icons';
import { limits, routes, type IndicatorList } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../../api/call';
import { refetchUnder, useRoute } from '../../../api/queries';
import { useCan } from '../../../api/session';
import { ConfirmButton } from '../../../ui/confirm-button';
import { DataTable, type Column } from '../../../ui/data-table';
import { formatCount, plural, revealDirection } from '../../../ui/format';
import { EmptyState } from '../../../ui/states';
import { SeverityTag } from '../../../ui/tags';
import { Time } from '../../../ui/time';
import { toast } from '../../../ui/toast';
import { useUrlState } from '../../../ui/url-state';
import { DetailsDrawer, keptFresh, OpenButton } from '../parts';
import { ReportIndicators } from '../report-indicators';
import { ListDialog } from './list-dialog';

const hasPassed = (time: string) => Date.parse(time) <= Date.now();

function Expiry({ time }: { time: string | null }) {
  if (time === null) return <span className="muted">Never</span>;
  return hasPassed(time) ? <span className="bad">Expired</span> : <Time value={time} />;
}

function ListActions({ list, onReplace }: { list: IndicatorList; onReplace: () => void }) {
  const { id, name, indicatorCount } = list;
  const small = (text: string) =>
    ({ text, 'aria-label': `${text} ${name}`, variant: 'minimal', size: 'small' }) as const;
  const remove = useMutation({
    mutationFn: () => call(routes.deleteIndicatorList, { params: { id } }),
    onSuccess: () => toast.success(`${name} deleted`),
    onError: (error) => toast.error('Failed to delete the list', error),
    onSettled: () => refetchUnder(routes.listIndicatorLists),
  });
  return (
    <>
      <Button {...small('Replace')} onClick={onReplace} />
      <ConfirmButton
        button={{ ...small('Delete'), intent: 'danger' }}
        title="Delete list"
        action="Delete"
        mutation={remove}
      >
        <strong>{name}</strong> will be deleted for good, and its{' '}
        {plural(indicatorCount, 'indicator')} will no longer be matched.
      </ConfirmButton>
    </>
  );
}

export function Lists() {
  const url = useUrlState();
  const canWrite = useCan()('intel:write');
  const all = { query: { pageSize: limits.indicatorLists } };
  const query = useRoute(routes.listIndicatorLists, all, keptFresh);
  const named = (parameter: string) =>
    query.data?.lists.find(({ id }) => id === url.text(parameter));
  const [opened, replaced] = [named('list'), named('replace')];
  const open = ({ id }: IndicatorList) => url.set({ list: id });

  const columns: Column<IndicatorList>[] = [
    {
      header: 'Name',
      cell: (list) => (
        <>
          <OpenButton text={list.name} onClick={() => open(list)} />
          {!list.complete && (
            <div className="muted">It is being changed. If that was cut short, do it again.</div>
          )}
        </>
      ),
    },
    {
      header: 'Indicators',
      width: 100,
      align: 'end',
      labelled: true,
      cell: ({ indicatorCount }) => formatCount(indicatorCount),
    },
    { header: 'Severity', width: 120, cell: ({ severity }) => <SeverityTag severity={severity} /> },
    { header: 'Expires', width: 160, labelled: true, cell: (it) => <Expiry time={it.expiresAt} /> },
    { header: 'Updated', width: 160, labelled: true, cell: (it) => <Time value={it.updatedAt} /> },
    {
      header: 'By',
      width: 200,
      cell: ({ updatedBy }) => <span className="two-lines">{revealDirection(updatedBy)}</span>,
    },
  ];
  const actions: Column<IndicatorList> = {
    header: 'Actions',
    width: 160,
    align: 'end',
    cell: (list) => <ListActions list={list} onReplace={() => url.set({ replace: list.id })} />,
  };

  return (
    <section className="panel" aria-label="Lists">
      <div className="panel-bar">
        <p className="muted">Your own indicators. They are matched like those of any feed.</p>
        {canWrite && (
          <Button
            className="push"
            intent="primary"
            icon={<PlusIcon />}
            text="Add List"
            onClick={() => url.set({ add: 1 })}
          />
        )}
      </div>
      <DataTable
        label="Lists"
        columns={canWrite ? [...columns, actions] : columns}
        query={query}
        rows={query.data?.lists}
        failure="Failed to load lists"
        empty={
          <EmptyState icon={<ListIcon />} title="No lists">
            A list holds addresses, ranges, domains, URLs and hashes, pasted from a report or
            uploaded as CSV or text.
          </EmptyState>
        }
        onOpen={open}
      />
      {opened && (
        <DetailsDrawer title={opened.name} onClose={() => url.set({ list: '', indicatorPage: '' })}>
          <ReportIndicators feedId={opened.id} id={opened.id} />
        </DetailsDrawer>
      )}
      {canWrite && (replaced ?? url.text('add')) && (
        <ListDialog list={replaced} onClose={() => url.set({ add: '', replace: '' })} />
      )}
    </section>
  );
}
