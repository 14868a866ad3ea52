import { routes, type ListedIndicator } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';
import type { Column } from '../../ui/data-table';
import { capitalise } from '../../ui/format';
import { SeverityTag } from '../../ui/tags';
import { useUrlState } from '../../ui/url-state';
import { typeLabels } from '../intel-matching/type-labels';
import { IndicatorsTable, LookUpLink } from './indicators-table';
import { keptFresh } from './parts';

const columns: Column<ListedIndicator>[] = [
  { header: 'Type', width: 90, cell: ({ type }) => typeLabels[type] },
  { header: 'Indicator', cell: ({ value }) => <LookUpLink value={value} /> },
  { header: 'Severity', width: 120, cell: ({ severity }) => <SeverityTag severity={severity} /> },
  {
    header: 'State',
    width: 160,
    cell: ({ state, ignoredBecause }) =>
      [capitalise(state), ignoredBecause ?? []].flat().join('. '),
  },
];

/** The indicators of a list, a STIX indicator or a MISP event, as they are matched. */
export function ReportIndicators(params: Record<'feedId' | 'id', string>) {
  const query = { page: useUrlState('indicatorPage').page };
  const list = useRoute(routes.listReportIndicators, { params, query }, keptFresh);
  return (
    <div className="panel">
      <IndicatorsTable columns={columns} list={list} />
    </div>
  );
}
