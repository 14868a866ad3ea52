import { routes, type PulseIndicator } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import type { Column } from '../../../ui/data-table';
import { SearchBox } from '../../../ui/filters';
import { formatTime, revealDirection } from '../../../ui/format';
import { Time } from '../../../ui/time';
import { useUrlState } from '../../../ui/url-state';
import { IndicatorsTable, LookUpLink } from '../indicators-table';
import { keptFresh } from '../parts';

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
    cell: ({ indicator, title, description, matchable }) => (
      <div className="intel-value">
        {matchable ? <LookUpLink value={indicator} /> : <code>{revealDirection(indicator)}</code>}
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
      <IndicatorsTable columns={columns} list={list} />
    </div>
  );
}
