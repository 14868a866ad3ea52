import { alarmStatuses, routes, type Alarm } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import { DataTable, type Column } from '../../../ui/data-table';
import { FilterSelect } from '../../../ui/filters';
import { Pager } from '../../../ui/pager';
import { SeverityTag } from '../../../ui/tags';
import { Time } from '../../../ui/time';
import { FilterBar, NothingFrom, useFeedFilter } from '../alienvault';
import { keptFresh, OpenButton } from '../parts';
import { AlarmDrawer } from './alarm-drawer';
import { End, statusLabel } from './alarm-parts';

export function Alarms() {
  const { url, filter: shared } = useFeedFilter();
  const filter = { ...shared, status: url.oneOf('status', alarmStatuses) };
  const list = useRoute(routes.listAlarms, { query: { ...filter, page: url.page } }, keptFresh);
  const open = ({ alarm_id, feedId }: Alarm) => url.set({ alarm: alarm_id, of: feedId });
  const [id, feedId] = [url.text('alarm'), url.text('of')];

  const columns: Column<Alarm & { id: string }>[] = [
    { header: 'Time', width: 160, cell: ({ create_time }) => <Time value={create_time} /> },
    { header: 'Severity', width: 130, cell: ({ severity }) => <SeverityTag severity={severity} /> },
    {
      header: 'Alarm',
      cell: (it) => <OpenButton text={it.alarm_title} onClick={() => open(it)} />,
    },
    { header: 'Source', width: 190, labelled: true, cell: (it) => <End alarm={it} end="source" /> },
    {
      header: 'Destination',
      width: 190,
      labelled: true,
      cell: (it) => <End alarm={it} end="destination" />,
    },
    { header: 'Status', width: 100, cell: ({ status }) => statusLabel(status) },
  ];

  return (
    <section className="panel" aria-label="Alarms">
      <FilterBar kind="usm-anywhere" placeholder="Title, host, address or user">
        <FilterSelect
          label="Status"
          all="All statuses"
          choices={alarmStatuses}
          labels={Object.fromEntries(alarmStatuses.map((it) => [it, statusLabel(it)]))}
          value={filter.status}
          onChange={(status) => url.filter({ status })}
        />
      </FilterBar>
      <DataTable
        label="Alarms"
        columns={columns}
        query={list}
        rows={list.data?.alarms.map((it) => ({ ...it, id: `${it.feedId}/${it.alarm_id}` }))}
        failure="Failed to load alarms"
        empty={<NothingFrom kind="usm-anywhere" isFiltered={Object.values(filter).some(Boolean)} />}
        onOpen={open}
      />
      <Pager list={list.data} />
      {id && feedId && (
        <AlarmDrawer params={{ id, feedId }} onClose={() => url.set({ alarm: '', of: '' })} />
      )}
    </section>
  );
}
