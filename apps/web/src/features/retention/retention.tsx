import { Button } from '@blueprintjs/core';
import { retentionKinds, routes, type Reply, type RetentionKind } from '@guardianx/contracts';
import { useState } from 'react';
import { useRoute } from '../../api/queries';
import { useCan } from '../../api/session';
import { DataTable, type Column } from '../../ui/data-table';
import { plural } from '../../ui/format';
import { RetentionDialog } from './retention-dialog';

const kinds: Record<RetentionKind, { name: string; since: string }> = {
  events: { name: 'Events', since: 'Their receipt, so an old file stays once it is imported' },
  deadLetters: { name: 'Dead letters', since: 'When they were set aside' },
};

export type Period = Reply<typeof routes.getRetention>[RetentionKind] & {
  id: RetentionKind;
  name: string;
};

export function Retention() {
  const can = useCan();
  const [editing, setEditing] = useState<Period>();
  const retention = useRoute(routes.getRetention);
  const { data } = retention;

  const columns: Column<Period>[] = [
    { header: 'Data', width: 180, cell: ({ name }) => <strong>{name}</strong> },
    {
      header: 'Kept for',
      width: 200,
      cell: ({ days, isDefault }) => (
        <>
          {plural(days, 'day')} {isDefault && <span className="muted">(default)</span>}
        </>
      ),
    },
    { header: 'Counted from', labelled: true, cell: ({ id }) => kinds[id].since },
    {
      header: 'Actions',
      width: 110,
      align: 'end',
      cell: (period) => (
        <Button
          variant="minimal"
          size="small"
          text="Change"
          aria-label={`Change ${period.name}`}
          disabled={!can('security:write')}
          onClick={() => setEditing(period)}
        />
      ),
    },
  ];

  return (
    <section className="panel" aria-label="Retention">
      <div className="panel-bar">
        <h2>Retention</h2>
        <p className="muted">Alerts and the audit log are kept for good.</p>
      </div>
      <DataTable
        label="Retention"
        columns={columns}
        query={retention}
        rows={data && retentionKinds.map((id) => ({ id, name: kinds[id].name, ...data[id] }))}
        failure="Failed to load retention"
        skeletonRows={retentionKinds.length}
        empty={null}
      />
      {editing && <RetentionDialog period={editing} onClose={() => setEditing(undefined)} />}
    </section>
  );
}
