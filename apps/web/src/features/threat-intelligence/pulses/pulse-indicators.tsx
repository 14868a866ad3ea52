import { SearchIcon } from '@blueprintjs/icons';
import { routes, type PulseIndicator } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import { DataTable, type Column } from '../../../ui/data-table';
import { SearchBox } from '../../../ui/filters';
import { formatTime, revealDirection } from '../../../ui/format';
import { Pager } from '../../../ui/pager';
import { EmptyState } from '../../../ui/states';
import { Time } from '../../../ui/time';
import { useUrlState } from '../../../ui/url-state';
import { keptFresh, numbered } from '../parts';

export type PulseParams = Record<'feedId' | 'id', string>;

function stateOf({ is_active, expiration, matchable }: PulseIndicator): string {
  if (!is_active) return 'Retired';
  if (expiration && Date.parse(expiration) <= Date.now()) return 'Expired';
  if (!matchable) return 'Not matched';
  return expiration ? `Active until ${formatTime(expiration).slice(0, 10)}` : 'Active';
}

const columns: Column<PulseIndicator>[] = [
  { header: 'Type', width: 150, cell: ({ type }) => revealDirection(type) },
  {
    header: 'Indicator',
    cell: ({ indicator, title, description }) => (
      <div className="intel-value">
        <code>{revealDirection(indicator)}</code>
        <div className="muted">
          {revealDirection([title, description].filter(Boolean).join('. '))}
        </div>
      </div>
    ),
  },
  { header: 'Added', width: 160, cell: ({ created }) => created && <Time value={created} /> },
  { header: 'State', width: 110, cell: stateOf },
];

export function PulseIndicators({ params }: { params: PulseParams }) {
  const url = useUrlState('indicatorPage');
  const query = { q: url.text('find'), page: url.page };
  const list = useRoute(routes.listPulseIndicators, { params, query }, keptFresh);
  return (
    <div className="panel">
      <div className="panel-bar">
        <h3>Indicators</h3>
        <SearchBox
          label="Search indicators"
          placeholder="Value, type or title"
          maxLength={200}
          value={query.q}
          onSearch={(find) => url.filter({ find })}
        />
      </div>
      <DataTable
        label="Indicators"
        columns={columns}
        query={list}
        rows={numbered(list.data?.indicators)}
        failure="Failed to load indicators"
        empty={<EmptyState icon={<SearchIcon />} title="No indicators found" />}
      />
      <Pager list={list.data} parameter="indicatorPage" />
    </div>
  );
}
