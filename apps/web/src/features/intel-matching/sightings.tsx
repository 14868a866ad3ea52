import { EyeOpenIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useRoute } from '../../api/queries';
import { DataTable } from '../../ui/data-table';
import { SearchBox } from '../../ui/filters';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { HuntProgress } from './hunt-progress';
import './intel-matching.css';
import { sightingColumns, standingColumn, withIds } from './sighting-columns';
import { useLookUp } from './use-look-up';

export function Sightings() {
  const url = useUrlState();
  const search = url.text('search');
  const query = useRoute(
    routes.listSightings,
    { query: { search, page: url.page, pageSize: 25 } },
    { placeholderData: keepPreviousData, refetchInterval: 5000 },
  );
  const sightings = query.data?.sightings;
  const standing = useLookUp(sightings?.map(({ value }) => value).sort() ?? []);

  return (
    <section className="panel" aria-label="Sightings">
      <div className="panel-bar">
        <SearchBox
          label="Search sightings"
          placeholder="Search by indicator"
          maxLength={200}
          value={search}
          onSearch={(text) => url.filter({ search: text })}
        />
        <HuntProgress />
      </div>
      <DataTable
        label="Sightings"
        columns={sightingColumns.toSpliced(1, 0, standingColumn(standing.data?.results))}
        query={query}
        rows={withIds(sightings)}
        failure="Failed to load sightings"
        empty={
          <EmptyState
            icon={<EyeOpenIcon />}
            title={search ? 'No sighting matches' : 'No sightings'}
          >
            An indicator is listed here once one of your events holds it.
          </EmptyState>
        }
      />
      <Pager list={query.data} />
    </section>
  );
}
