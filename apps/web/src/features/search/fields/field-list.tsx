import { Button, InputGroup } from '@blueprintjs/core';
import { ChevronDownIcon, ChevronUpIcon, SearchIcon } from '@blueprintjs/icons';
import { entityKindOf, type Reply, type routes } from '@guardianx/contracts';
import { useState } from 'react';
import type { Search } from '../../../api/use-search';
import { holds } from '../../../ui/picker';
import { useSearchState } from '../use-search-state';
import { FieldItem } from './field-item';
import './fields.css';
import { findFields } from './find-fields';

export type FieldsSearch = Search<Reply<typeof routes.searchFields>>;

const mostShown = 200;

export function FieldList({ fields }: { fields: FieldsSearch }) {
  const { columns } = useSearchState().state;
  const [text, setText] = useState('');
  const [opened, setOpened] = useState<string>();
  const [isUnfolded, setUnfolded] = useState(false);

  const found = findFields(fields.data?.fields ?? [], text).map(({ name }) => name);
  const others = found
    .filter((name, rank) => !columns.includes(name) && (rank < mostShown || entityKindOf(name)))
    .sort((one, other) => one.localeCompare(other, undefined, { numeric: true }));
  const groups = Object.entries({
    Columns: columns.filter((name) => holds(name, text)),
    'Users, hosts, addresses': others.filter((name) => entityKindOf(name)),
    'Other fields': others.filter((name) => !entityKindOf(name)),
  }).filter(([, names]) => names.length > 0);
  // The list comes from a sample, which may lack a rare field.
  const typed = text.trim();
  if (typed && ![...columns, ...found].includes(typed)) groups.push(['As typed', [typed]]);

  return (
    <aside className="panel field-list" aria-label="Fields" data-unfolded={isUnfolded}>
      <Button
        className="field-list-toggle"
        variant="minimal"
        alignText="start"
        text="Fields and columns"
        endIcon={isUnfolded ? <ChevronUpIcon /> : <ChevronDownIcon />}
        aria-expanded={isUnfolded}
        onClick={() => setUnfolded(!isUnfolded)}
      />
      <InputGroup
        aria-label="Find a field"
        placeholder="Find a field"
        leftIcon={<SearchIcon />}
        maxLength={200}
        value={text}
        onValueChange={setText}
      />
      <div className="field-groups">
        {/* One list, so that a field keeps the focus as it moves to another group. */}
        {groups.flatMap(([title, names]) => [
          <h3 key={title}>{title}</h3>,
          ...names.map((name) => (
            <FieldItem
              key={`field ${name}`}
              field={name}
              isOpen={opened === name}
              onToggle={() => setOpened(opened === name ? undefined : name)}
            />
          )),
        ])}
        {found.length > mostShown && (
          <p className="muted">These are the commonest fields. Type to find another.</p>
        )}
        {['failed', 'timed-out', 'cancelled'].includes(fields.state) && (
          <p className="muted">
            Some fields may be missing.{' '}
            <button className="link-button" onClick={fields.searchLonger}>
              List them again
            </button>
          </p>
        )}
      </div>
    </aside>
  );
}
