import { HTMLSelect, Tag } from '@blueprintjs/core';
import {
  routes,
  severities,
  type CloudFinding,
  type CloudKind,
  type Integration,
} from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useRoute } from '../../api/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { FilterSelect, SearchBox } from '../../ui/filters';
import { capitalise } from '../../ui/format';
import { StatCard } from '../../ui/layout';
import { Pager } from '../../ui/pager';
import { ErrorPanel } from '../../ui/states';
import { SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { useUrlState } from '../../ui/url-state';
import './cloud-findings.css';
import { FindingDrawer } from './finding-drawer';
import { shortResource, WorstResources } from './worst-resources';

type Row = { id: string; finding: CloudFinding };

const fresh = { placeholderData: keepPreviousData, refetchInterval: 5000 };
const statuses = ['open', 'closed', 'all'] as const;

const columnsOf = (open: (row: Row) => void): Column<Row>[] => [
  {
    header: 'Severity',
    width: 130,
    cell: ({ finding }) => <SeverityTag severity={finding.severity} />,
  },
  {
    header: 'Finding',
    cell: (row) => (
      <button type="button" className="cell-button" onClick={() => open(row)}>
        <span className="two-lines">{row.finding.title}</span>
      </button>
    ),
  },
  {
    header: 'Resource',
    width: 200,
    cell: ({ finding: { resource } }) => (
      <div className="truncate" title={resource}>
        {shortResource(resource)}
      </div>
    ),
  },
  { header: 'Status', width: 110, cell: ({ finding }) => capitalise(finding.status.toLowerCase()) },
  { header: 'Updated', width: 160, cell: ({ finding }) => <Time value={finding.updatedAt} /> },
];

export function Findings({ kind, integrations }: { kind: CloudKind; integrations: Integration[] }) {
  const url = useUrlState();
  const [opened, setOpened] = useState<Row>();
  const ids = integrations.map(({ id }) => id);
  const status = url.oneOf('status', statuses) ?? 'open';
  const filter = { kind, status, integrationId: url.oneOf('account', ids), q: url.text('q') };
  const [severity, resource] = [url.oneOf('severity', severities), url.text('resource')];
  const summary = useRoute(routes.summariseCloudFindings, { query: filter }, fresh);
  const query = { ...filter, severity, resource, page: url.page, pageSize: 20 };
  const list = useRoute(routes.listCloudFindings, { query }, fresh);

  return (
    <>
      {summary.error && <ErrorPanel title="Failed to count findings" error={summary.error} />}
      <div className="stats finding-stats">
        {severities.map((it) => (
          <StatCard
            key={it}
            label={capitalise(it)}
            severity={it}
            value={summary.data?.severities[it]}
            loading={summary.isPending}
          />
        ))}
      </div>
      <div className="finding-columns">
        <section className="panel" aria-label="Findings">
          <div className="panel-bar">
            <SearchBox
              label="Search findings"
              placeholder="Search titles and resources"
              maxLength={500}
              value={filter.q}
              onSearch={(q) => url.filter({ q })}
            />
            <FilterSelect
              label="Severity"
              all="All severities"
              choices={severities}
              value={severity}
              onChange={(choice) => url.filter({ severity: choice })}
            />
            <HTMLSelect
              aria-label="Status"
              options={statuses.map((value) => ({ value, label: `${capitalise(value)} findings` }))}
              value={status}
              onChange={({ target }) => url.filter({ status: target.value })}
            />
            {ids.length > 1 && (
              <FilterSelect
                label="Account"
                all="All accounts"
                choices={ids}
                labels={Object.fromEntries(integrations.map(({ id, name }) => [id, name]))}
                value={filter.integrationId}
                onChange={(account) => url.filter({ account })}
              />
            )}
            {resource && (
              <Tag minimal size="large" onRemove={() => url.filter({ resource: undefined })}>
                {shortResource(resource)}
              </Tag>
            )}
          </div>
          <DataTable
            label="Findings"
            columns={columnsOf(setOpened)}
            query={list}
            // Two products may give their findings the same id.
            rows={list.data?.findings.map((finding, at) => ({
              id: `${at} ${finding.id}`,
              finding,
            }))}
            failure="Failed to load findings"
            empty={<p className="muted panel-note">No findings match.</p>}
            onOpen={setOpened}
          />
          <Pager list={list.data} />
        </section>
        <WorstResources
          resources={summary.data?.resources ?? []}
          chosen={resource}
          onChoose={(choice) => url.filter({ resource: choice })}
        />
      </div>
      {opened && <FindingDrawer finding={opened.finding} onClose={() => setOpened(undefined)} />}
    </>
  );
}
