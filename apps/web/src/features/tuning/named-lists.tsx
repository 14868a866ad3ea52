import { Button } from '@blueprintjs/core';
import { EditIcon, ListIcon, PlusIcon, TrashIcon } from '@blueprintjs/icons';
import { routes, type NamedList } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { useRoute } from '../../api/queries';
import { useCan } from '../../api/session';
import { ConfirmButton } from '../../ui/confirm-button';
import { DataTable, type Column } from '../../ui/data-table';
import { formatCount } from '../../ui/format';
import { EmptyState, Notice } from '../../ui/states';
import { toast } from '../../ui/toast';
import { refetchRules } from '../rules/rule-changes';
import { ListDialog } from './list-dialog';

const previewed = 30;

export function NamedLists() {
  const canWrite = useCan()('rules:write');
  const query = useRoute(routes.listNamedLists);
  const { lists, missing = [] } = query.data ?? {};
  const [editing, setEditing] = useState<NamedList>();

  const columns: Column<NamedList>[] = [
    { header: 'Name', width: 280, cell: ({ name }) => <code>{name}</code> },
    {
      header: 'Count',
      width: 80,
      align: 'end',
      labelled: true,
      cell: ({ values }) => formatCount(values.length),
    },
    {
      header: 'Values',
      cell: ({ values }) => (
        <span className="muted two-lines">
          {values.slice(0, previewed).join(', ')}
          {values.length > previewed && ', ...'}
        </span>
      ),
    },
  ];
  const actions: Column<NamedList> = {
    header: 'Actions',
    width: 84,
    align: 'end',
    cell: (list) => <ListActions list={list} onEdit={() => setEditing(list)} />,
  };
  const offers = missing.map((name) =>
    canWrite ? (
      <button key={name} className="chip" onClick={() => setEditing({ name, values: [] })}>
        <PlusIcon size={12} />
        {name}
      </button>
    ) : (
      <span key={name} className="chip">
        {name}
      </span>
    ),
  );

  return (
    <>
      <div className="panel-bar">
        <p className="muted">
          A Sigma rule names one as <code>field|expand: '%name%'</code>.
        </p>
        {canWrite && (
          <Button
            className="push"
            icon={<PlusIcon />}
            text="Add List"
            onClick={() => setEditing({ name: '', values: [] })}
          />
        )}
      </div>
      {missing.length > 0 && (
        <Notice
          tone="warning"
          title="Some rules are blocked until these lists are set:"
          actions={<div className="row missing-lists">{offers}</div>}
        />
      )}
      <DataTable
        label="Named lists"
        columns={canWrite ? [...columns, actions] : columns}
        query={query}
        rows={lists?.map((list) => ({ ...list, id: list.name }))}
        failure="Failed to load lists"
        empty={
          <EmptyState icon={<ListIcon />} title="No named lists">
            A list holds what only you know, such as the names of your domain controllers.
          </EmptyState>
        }
      />
      {editing && lists && (
        <ListDialog list={editing} lists={lists} onClose={() => setEditing(undefined)} />
      )}
    </>
  );
}

function ListActions({ list: { name }, onEdit }: { list: NamedList; onEdit: () => void }) {
  const remove = useMutation({
    mutationFn: () => call(routes.deleteNamedList, { params: { name } }),
    onSuccess: () => toast.success('List deleted'),
    onError: (error) => toast.error('Failed to delete the list', error),
    onSettled: refetchRules,
  });
  return (
    <>
      <Button
        variant="minimal"
        size="small"
        icon={<EditIcon size={14} />}
        aria-label={`Edit ${name}`}
        onClick={onEdit}
      />
      <ConfirmButton
        button={{ icon: <TrashIcon size={14} />, 'aria-label': `Delete ${name}` }}
        title="Delete list"
        action="Delete"
        mutation={remove}
      >
        <strong>{name}</strong> will be deleted for good. Rules that need it stop running.
      </ConfirmButton>
    </>
  );
}
