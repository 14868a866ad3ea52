import { routes, type Pulse } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import { DataTable, type Column } from '../../../ui/data-table';
import { formatCount, revealDirection } from '../../../ui/format';
import { Pager } from '../../../ui/pager';
import { SeverityTag } from '../../../ui/tags';
import { Time } from '../../../ui/time';
import { FilterBar, NothingFrom, useFeedFilter } from '../alienvault';
import { keptFresh, OpenButton } from '../parts';
import { PulseDrawer } from './pulse-drawer';

interface Row {
  id: string;
  pulse: Pulse;
}

export function Pulses() {
  const { url, filter } = useFeedFilter();
  const list = useRoute(routes.listPulses, { query: { ...filter, page: url.page } }, keptFresh);
  const open = ({ pulse }: Row) => url.set({ pulse: pulse.id, of: pulse.feedId });
  const [id, feedId] = [url.text('pulse'), url.text('of')];

  const columns: Column<Row>[] = [
    { header: 'Modified', width: 160, cell: ({ pulse }) => <Time value={pulse.modified} /> },
    {
      header: 'Severity',
      width: 130,
      cell: ({ pulse }) => <SeverityTag severity={pulse.severity} />,
    },
    {
      header: 'Pulse',
      cell: (row) => <OpenButton text={row.pulse.name} onClick={() => open(row)} />,
    },
    {
      header: 'Tags',
      width: 240,
      cell: ({ pulse }) => (
        <span className="two-lines muted">{revealDirection(pulse.tags.join(', '))}</span>
      ),
    },
    {
      header: 'Author',
      width: 140,
      cell: ({ pulse }) => (
        <span className="two-lines">{revealDirection(pulse.author_name ?? '')}</span>
      ),
    },
    {
      header: 'Indicators',
      width: 100,
      align: 'end',
      labelled: true,
      cell: ({ pulse }) => formatCount(pulse.indicatorCount),
    },
  ];

  return (
    <section className="panel" aria-label="Pulses">
      <FilterBar kind="otx" placeholder="Name, tag, author or malware" />
      <DataTable
        label="Pulses"
        columns={columns}
        query={list}
        rows={list.data?.pulses.map((pulse) => ({ id: `${pulse.feedId}/${pulse.id}`, pulse }))}
        failure="Failed to load pulses"
        empty={<NothingFrom kind="otx" isFiltered={Object.values(filter).some(Boolean)} />}
        onOpen={open}
      />
      <Pager list={list.data} />
      {id && feedId && (
        <PulseDrawer
          params={{ id, feedId }}
          onClose={() => url.set({ pulse: '', of: '', find: '', indicatorPage: '' })}
        />
      )}
    </section>
  );
}
