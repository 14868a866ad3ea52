import { SearchIcon } from '@blueprintjs/icons';
import { routes, type ListedIndicator } from '@guardianx/contracts';
import { useRoute } from '../../api/queries';
import { DataTable, type Column } from '../../ui/data-table';
import { capitalise } from '../../ui/format';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { SeverityTag } from '../../ui/tags';
import { useUrlState } from '../../ui/url-state';
import { keptFresh, numbered } from './parts';

const columns: Column<ListedIndicator>[] = [
  { header: 'Type', width: 90, cell: ({ type }) => (type === 'url' ? 'URL' : capitalise(type)) },
  { header: 'Indicator', cell: ({ value }) => <code className="intel-value">{value}</code> },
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
