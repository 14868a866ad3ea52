import { Button, InputGroup } from '@blueprintjs/core';
import { HistoryIcon } from '@blueprintjs/icons';
import { routes, type AuditLog as Entry } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useRoute } from '../../api/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { FilterSelect, SearchBox } from '../../ui/filters';
import { formatValue, revealDirection } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { Time } from '../../ui/time';
import { EntryDrawer } from './entry-drawer';
import { ExportButton } from './export-button';
import { useAuditFilter } from './use-audit-filter';
import { useVerification, VerificationResult } from './verification';

const summaryOf = ({ event_details }: Entry) =>
  Object.entries(event_details)
    .map(([name, value]) => `${name}: ${formatValue(value)}`)
    .join(', ');

export function AuditLog() {
  const { url, filter, isFiltered, clear } = useAuditFilter();
  const [opened, setOpened] = useState<Entry>();
  const verification = useVerification();
  const types = useRoute(routes.listAuditEventTypes).data?.eventTypes ?? [];
  const list = useRoute(
    routes.listAuditLogs,
    { query: { ...filter, page: url.page } },
    { placeholderData: keepPreviousData, refetchInterval: 10_000 },
  );

  const columns: Column<Entry>[] = [
    { header: 'Time', width: 160, cell: ({ created_at }) => <Time value={created_at} /> },
    {
      header: 'Event',
      width: 230,
      cell: (entry) => (
        <button type="button" className="cell-button" onClick={() => setOpened(entry)}>
          <code>{entry.event_type}</code>
        </button>
      ),
    },
    {
      header: 'Outcome',
      width: 90,
      cell: ({ outcome }) =>
        outcome === 'failure' ? <span className="bad">Failure</span> : 'Success',
    },
    { header: 'User', width: 220, cell: ({ actor }) => revealDirection(actor ?? '–') },
    { header: 'IP address', width: 140, cell: ({ ip_address }) => <code>{ip_address}</code> },
    {
      header: 'Details',
      cell: (entry) => <span className="two-lines muted">{revealDirection(summaryOf(entry))}</span>,
    },
  ];

  const day = (name: 'from' | 'to', label: string) => (
    <label className="row">
      {label}
      <InputGroup
        type="date"
        max="9999-12-30"
        value={url.text(name) ?? ''}
        onValueChange={(value) => url.filter({ [name]: value })}
      />
    </label>
  );

  return (
    <section className="panel" aria-label="Audit log">
      <div className="panel-bar">
        <h2>Audit log</h2>
        <p className="muted">Every sign-in, refusal, change and export.</p>
        <div className="row push">
          <ExportButton filter={filter} />
          <Button
            intent="primary"
            text="Verify"
            loading={verification.isPending}
            onClick={() => verification.mutate()}
          />
        </div>
      </div>
      <VerificationResult verification={verification} />
      <div className="panel-bar">
        <FilterSelect
          label="Event type"
          all="All events"
          choices={[...new Set([...types, filter.event_type ?? []].flat())]}
          labels={Object.fromEntries(types.map((type) => [type, type]))}
          value={filter.event_type}
          onChange={(event_type) => url.filter({ event_type })}
        />
        <SearchBox
          label="User"
          placeholder="Email address or user id"
          maxLength={200}
          value={filter.user_id ?? filter.actor}
          onSearch={(text) =>
            url.filter(
              text.includes('@')
                ? { actor: text.toLowerCase(), user_id: undefined }
                : { actor: undefined, user_id: text },
            )
          }
        />
        <SearchBox
          label="IP address"
          placeholder="IP address"
          maxLength={200}
          value={filter.ip_address}
          onSearch={(ip_address) => url.filter({ ip_address })}
        />
        <div className="row">
          {day('from', 'From')}
          {day('to', 'To')}
        </div>
        {isFiltered && <Button variant="minimal" text="Clear filters" onClick={clear} />}
      </div>
      <DataTable
        label="Audit log"
        columns={columns}
        query={list}
        rows={list.data?.logs}
        failure="Failed to load the audit log"
        empty={<EmptyState icon={<HistoryIcon />} title="No entries found" />}
        onOpen={setOpened}
      />
      <Pager list={list.data} />
      {opened && (
        <EntryDrawer entry={opened} onFilter={url.filter} onClose={() => setOpened(undefined)} />
      )}
    </section>
  );
}
