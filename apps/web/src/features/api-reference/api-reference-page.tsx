import { AnchorButton } from '@blueprintjs/core';
import { DownloadIcon, SearchIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { FilterSelect, SearchBox } from '../../ui/filters';
import { PageHeader } from '../../ui/layout';
import { EmptyState } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { OperationDrawer } from './operation-drawer';
import { operationsOf, type Operation } from './operations';

export default function ApiReferencePage() {
  const url = useUrlState();
  const document = useRoute(routes.getOpenApi, {}, { staleTime: Infinity });
  const all = document.data && operationsOf(document.data);
  const [text, service] = [url.text('q'), url.text('service')];
  const shown = all?.filter(
    ({ id, summary, tags }) =>
      `${id} ${summary}`.toLowerCase().includes(text?.toLowerCase() ?? '') &&
      (!service || tags.includes(service)),
  );
  const opened = all?.find(({ id }) => id === url.text('operation'));
  const open = (operation?: Operation) => url.set({ operation: operation?.id });

  const columns: Column<Operation>[] = [
    { header: 'Method', width: 90, cell: ({ method }) => <strong>{method}</strong> },
    {
      header: 'Path',
      width: 360,
      cell: (operation) => (
        <button type="button" className="cell-button" onClick={() => open(operation)}>
          <code>{operation.path}</code>
        </button>
      ),
    },
    { header: 'Summary', cell: ({ summary }) => summary },
    {
      header: 'Permission',
      width: 150,
      cell: (it) => <code>{it['x-permission'] ?? 'public'}</code>,
    },
  ];

  return (
    <>
      <PageHeader title="API Reference" subtitle="Every route of every service">
        <AnchorButton
          icon={<DownloadIcon />}
          text="OpenAPI document"
          href={routes.getOpenApi.path}
          download
        />
      </PageHeader>
      <section className="panel">
        <div className="panel-bar">
          <SearchBox
            label="Search routes"
            placeholder="Search paths and summaries"
            maxLength={200}
            value={text}
            onSearch={(q) => url.filter({ q })}
          />
          <FilterSelect
            label="Service"
            all="All services"
            choices={[...new Set(all?.flatMap(({ tags }) => tags))].sort()}
            value={service}
            onChange={(chosen) => url.filter({ service: chosen })}
          />
        </div>
        <DataTable
          label="Routes"
          columns={columns}
          query={document}
          rows={shown}
          failure="Failed to load the OpenAPI document"
          empty={<EmptyState icon={<SearchIcon />} title="No routes found" />}
          onOpen={open}
        />
      </section>
      {opened && <OperationDrawer operation={opened} onClose={() => open()} />}
    </>
  );
}
