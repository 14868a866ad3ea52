import { Button, HTMLSelect, InputGroup } from '@blueprintjs/core';
import { CrossIcon, SearchIcon } from '@blueprintjs/icons';
import { useState } from 'react';
import { capitalise } from './format';

interface SearchBoxProps {
  label: string;
  placeholder: string;
  value: string | undefined;
  maxLength: number;
  invalid?: boolean;
  onSearch: (text: string) => void;
}

/** Searches on Enter, so that half a query is never sent. */
export function SearchBox({ label, value = '', invalid, onSearch, ...input }: SearchBoxProps) {
  const [draft, setDraft] = useState(value);
  const [applied, setApplied] = useState(value);
  if (applied !== value) {
    setApplied(value);
    setDraft(value);
  }

  const clear = () => {
    setDraft('');
    onSearch('');
  };

  return (
    <form
      className="search-box"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        onSearch(draft.trim());
      }}
    >
      <InputGroup
        {...input}
        aria-label={label}
        aria-invalid={invalid}
        intent={invalid ? 'danger' : 'none'}
        leftIcon={<SearchIcon />}
        enterKeyHint="search"
        autoCapitalize="none"
        spellCheck={false}
        value={draft}
        onValueChange={(text) => (text === '' && value !== '' ? clear() : setDraft(text))}
        rightElement={
          draft ? (
            <Button
              variant="minimal"
              icon={<CrossIcon />}
              aria-label="Clear search"
              onClick={clear}
            />
          ) : undefined
        }
      />
    </form>
  );
}

interface FilterSelectProps {
  label: string;
  /** The text of the choice that filters nothing. */
  all: string;
  choices: readonly string[];
  /** The default is each choice itself, with a capital. */
  labels?: Record<string, string>;
  value: string | undefined;
  onChange: (choice: string) => void;
}

export function FilterSelect(props: FilterSelectProps) {
  const { label, all, choices, labels, value = '', onChange } = props;
  const options = choices.map((choice) => ({
    value: choice,
    label: labels?.[choice] ?? capitalise(choice),
  }));
  return (
    <HTMLSelect
      aria-label={label}
      options={[{ value: '', label: all }, ...options]}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
