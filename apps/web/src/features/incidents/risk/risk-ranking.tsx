import { ShieldIcon } from '@blueprintjs/icons';
import { involvedKinds, riskHalfLifeDays, routes, type Risk } from '@guardianx/contracts';
import { useRoute } from '../../../api/queries';
import { DataTable, type Column } from '../../../ui/data-table';
import { FilterSelect } from '../../../ui/filters';
import { capitalise } from '../../../ui/format';
import { Pager } from '../../../ui/pager';
import { EmptyState } from '../../../ui/states';
import { DemoTag } from '../../../ui/tags';
import { useUrlState } from '../../../ui/url-state';
import { InvolvedLink } from '../parts';
import { liveList } from '../queries';
import { Contributions, Score } from './risk-parts';

const columns: Column<Risk & { id: string }>[] = [
  { header: 'Score', width: 140, cell: ({ score }) => <Score score={score} /> },
  {
    header: 'Entity',
    width: 260,
    cell: (risk) => (
      <>
        <div className="name truncate">
          <InvolvedLink entity={risk} />
        </div>
        <div className="cell-line muted">
          {capitalise(risk.kind)} {risk.demo && <DemoTag />}
        </div>
      </>
    ),
  },
  {
    header: 'Largest reasons',
    cell: (risk) => <Contributions contributions={risk.contributions} />,
  },
];

export function RiskRanking() {
  const url = useUrlState();
  const kind = url.oneOf('kind', involvedKinds);
  const query = useRoute(
    routes.listRisks,
    { query: { kind, page: url.page, pageSize: 25 } },
    liveList,
  );
  const rows = query.data?.risks.map((risk) => ({
    ...risk,
    id: `${risk.demo}:${risk.kind}:${risk.value}`,
  }));
  return (
    <section className="panel" aria-label="Risk">
      <div className="panel-bar">
        <FilterSelect
          label="Kind"
          all="All kinds"
          choices={involvedKinds}
          value={kind}
          onChange={(kind) => url.filter({ kind })}
        />
        <span className="muted">
          Each finding adds points, which halve every {riskHalfLifeDays} days. Repeats of one rule
          at most double them.
        </span>
      </div>
      <DataTable
        label="Entities by risk"
        columns={columns}
        rows={rows}
        query={query}
        failure="Failed to load risk scores"
        empty={
          <EmptyState icon={<ShieldIcon />} title="Nothing is at risk">
            People, hosts and addresses appear here when recent findings name them.
          </EmptyState>
        }
      />
      <Pager list={query.data} />
    </section>
  );
}
