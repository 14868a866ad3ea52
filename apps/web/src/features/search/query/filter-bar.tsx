import { CaretDownIcon, CrossIcon } from '@blueprintjs/icons';
import { limits, routes, severities, subjects } from '@guardianx/contracts';
import { useState } from 'react';
import { useSearch } from '../../../api/use-search';
import { capitalise } from '../../../ui/format';
import { Finder, holds, Picker } from '../../../ui/picker';
import { formatAtLeast } from '../../events/search-progress';
import { filterNames, filterOf, noFilters, type FilterName } from '../search-state';
import { useSearchState } from '../use-search-state';

const titles = {
  severity: 'Severity',
  category: 'Category',
  source: 'Source',
  sourceType: 'Source type',
  subject: 'Subject',
};
const fixedChoices: Partial<Record<FilterName, readonly string[]>> = {
  severity: severities,
  subject: subjects,
};

const labelOf = (name: FilterName, value: string) =>
  fixedChoices[name] ? capitalise(value) : value;

export function FilterBar() {
  const { state, change } = useSearchState();
  return (
    <div className="row filter-bar" role="group" aria-label="Filters">
      {filterNames.map((name) => (
        <span key={name} className="filter" data-set={state[name] && true}>
          <Picker content={(close) => <Choices name={name} onDone={close} />}>
            <button>
              {titles[name]}
              {state[name] ? (
                <strong className="truncate">{labelOf(name, state[name])}</strong>
              ) : (
                <CaretDownIcon size={12} />
              )}
            </button>
          </Picker>
          {state[name] && (
            <button
              aria-label={`Clear ${titles[name].toLowerCase()}`}
              onClick={() => change({ [name]: undefined })}
            >
              <CrossIcon size={12} />
            </button>
          )}
        </span>
      ))}
      {filterNames.filter((name) => state[name]).length > 1 && (
        <button className="link-button" onClick={() => change(noFilters)}>
          Clear filters
        </button>
      )}
    </div>
  );
}

/** Each choice says how many events it would leave. */
function Choices({ name, onDone }: { name: FilterName; onDone: () => void }) {
  const { state, change } = useSearchState();
  const [text, setText] = useState('');
  const counts = useSearch(
    routes.searchCounts,
    { ...filterOf({ ...state, [name]: undefined }), field: [name], limit: limits.pageSize },
    { enabled: name !== 'subject' },
  );
  const found = counts.data?.fields[0]?.values;
  const options = (fixedChoices[name] ?? found?.map(({ value }) => value))
    ?.filter((value) => holds(value, text))
    .map((value) => ({
      key: value,
      label: labelOf(name, value),
      note:
        found &&
        formatAtLeast(
          found.find((one) => one.value === value)?.count ?? 0,
          counts.state === 'complete',
        ),
      choose() {
        change({ [name]: value });
        onDone();
      },
    }));

  const label = `Find a ${titles[name].toLowerCase()}`;
  return (
    <Finder label={label} options={options} error={counts.error} text={text} onType={setText} />
  );
}
