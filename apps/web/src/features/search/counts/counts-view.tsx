import { Button, HTMLSelect } from '@blueprintjs/core';
import { CaretDownIcon } from '@blueprintjs/icons';
import type { Reply, routes } from '@guardianx/contracts';
import { termFor, withTerm } from '@guardianx/detection/search';
import { useState, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Search } from '../../../api/use-search';
import { Finder, Picker } from '../../../ui/picker';
import { formatAtLeast } from '../../events/search-progress';
import { existsTerm } from '../field-buttons';
import type { FieldsSearch } from '../fields/field-list';
import { findFields } from '../fields/find-fields';
import { searchUrl, type SearchState } from '../search-state';
import { useSearchState } from '../use-search-state';
import './counts.css';
import { CountsChart, CountsTable } from './groups';

const sorts = [
  { value: 'most', label: 'Most common' },
  { value: 'least', label: 'Least common' },
];

interface CountsViewProps {
  search: Search<Reply<typeof routes.searchCounts>>;
  fields: FieldsSearch;
  empty: ReactNode;
}

export function CountsView({ search: { data, isStale }, fields, empty }: CountsViewProps) {
  const { state, change } = useSearchState();
  const counts = data?.fields[0];
  const isComplete = data?.progress.state === 'complete';
  const isExact = isComplete && counts?.isExact === true;
  const eventsUrl = (term: string) =>
    searchUrl({ ...state, view: 'events', q: withTerm(state.q ?? '', term) });
  const Groups = state.view === 'chart' ? CountsChart : CountsTable;

  return (
    <>
      <div className="panel-bar">
        <span className="muted">Group by</span>
        <Picker content={(close) => <FieldChoices fields={fields} onDone={close} />}>
          <Button
            aria-label={`Group by ${state.groupBy}`}
            className="group-by"
            ellipsizeText
            text={state.groupBy}
            endIcon={<CaretDownIcon />}
          />
        </Picker>
        <HTMLSelect
          aria-label="Sort"
          options={sorts}
          value={state.sort}
          onChange={({ target }) => change({ sort: target.value as SearchState['sort'] })}
        />
        {counts && (
          <span className="muted push" data-stale={isStale}>
            {counts.values.length < counts.distinct && `${counts.values.length} of `}
            {formatAtLeast(counts.distinct, isExact)} {counts.distinct === 1 ? 'value' : 'values'}
            {counts.missing > 0 && (
              <>
                {' · '}
                <Link to={eventsUrl(`NOT ${existsTerm(counts.field)}`)}>
                  {formatAtLeast(counts.missing, isComplete)} without this field
                </Link>
              </>
            )}
          </span>
        )}
      </div>
      {counts?.isExact === false && (
        <p className="notice notice-warning" role="status">
          This field has too many values to count them all. The counts are lower bounds, and some
          values are left out: narrow the search.
        </p>
      )}
      {data?.total === 0 && isComplete && !isStale && empty}
      {counts && counts.values.length > 0 && (
        <div data-stale={isStale}>
          <Groups
            field={counts.field}
            range={state.range}
            groups={counts.values.map(({ value, count }) => ({
              value,
              count,
              countText: formatAtLeast(count, isExact),
              share: count / data.total,
              url: eventsUrl(termFor(counts.field, value)),
            }))}
          />
        </div>
      )}
    </>
  );
}

function FieldChoices({ fields, onDone }: { fields: FieldsSearch; onDone: () => void }) {
  const { change } = useSearchState();
  const [text, setText] = useState('');
  const found = findFields(fields.data?.fields ?? [], text).map(({ name }) => name);
  // Any field can be counted, whether or not the sample had it.
  const options = [...new Set([...found, text.trim()])].filter(Boolean).map((name) => ({
    key: name,
    label: name,
    note: found.includes(name) ? undefined : 'As typed',
    choose() {
      change({ groupBy: name });
      onDone();
    },
  }));
  return <Finder label="Field to group by" options={options} text={text} onType={setText} />;
}
