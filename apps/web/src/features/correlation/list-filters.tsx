import { Button } from '@blueprintjs/core';
import { ruleSeverities } from '@guardianx/contracts';
import { FilterSelect, SearchBox } from '../../ui/filters';
import { useUrlState } from '../../ui/url-state';

export const noFilters = { search: undefined, severity: undefined, status: undefined };

/** The search, severity, status and page of the alerts or the rules. */
export function useListFilters<Status extends string>(statuses: readonly Status[]) {
  const url = useUrlState();
  const chosen = {
    search: url.text('search'),
    severity: url.oneOf('severity', ruleSeverities),
    status: url.oneOf('status', statuses),
  };
  const isFiltered = Object.values(chosen).some(Boolean);
  return {
    statuses,
    query: { ...chosen, page: url.page, pageSize: 20 },
    change: url.filter,
    /** False where there is nothing to clear. */
    clearButton: isFiltered && (
      <Button text="Clear filters" onClick={() => url.filter(noFilters)} />
    ),
  };
}

interface ListFiltersProps {
  noun: string;
  filters: ReturnType<typeof useListFilters<string>>;
}

export function ListFilters({ noun, filters: { statuses, query, change } }: ListFiltersProps) {
  return (
    <div className="panel-bar">
      <SearchBox
        label={`Search ${noun}`}
        placeholder={`Search ${noun}`}
        maxLength={200}
        value={query.search}
        onSearch={(search) => change({ search })}
      />
      <FilterSelect
        label="Severity"
        all="All severities"
        choices={ruleSeverities}
        value={query.severity}
        onChange={(severity) => change({ severity })}
      />
      <FilterSelect
        label="Status"
        all="All statuses"
        choices={statuses}
        value={query.status}
        onChange={(status) => change({ status })}
      />
    </div>
  );
}
