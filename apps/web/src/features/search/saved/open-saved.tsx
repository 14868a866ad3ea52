import { Button } from '@blueprintjs/core';
import { FolderOpenIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { useRoute } from '../../../api/queries';
import { Finder, holds, Picker } from '../../../ui/picker';
import { useDebounced } from '../../../ui/use-debounced';
import { searchUrl } from '../search-state';
import { stateOf } from './definition';

export function OpenSaved() {
  return (
    <Picker content={(close) => <SavedSearches onDone={close} />}>
      <Button icon={<FolderOpenIcon />} text="Open" />
    </Picker>
  );
}

function SavedSearches({ onDone }: { onDone: () => void }) {
  const navigate = useNavigate();
  const [text, setText] = useState('');
  const search = useDebounced(text.trim()) || undefined;
  const { data, error } = useRoute(
    routes.listSavedSearches,
    { query: { search, pageSize: 100 } },
    { placeholderData: keepPreviousData },
  );
  const options = data?.searches
    .filter(({ name }) => holds(name, text))
    .map((saved) => ({
      key: saved.id,
      label: <span title={saved.description || saved.q}>{saved.name}</span>,
      choose() {
        void navigate(searchUrl(stateOf(saved)));
        onDone();
      },
    }));

  return (
    <Finder
      label="Find a saved search"
      options={options}
      error={error}
      empty={text ? undefined : 'No search has been saved yet'}
      text={text}
      onType={setText}
    />
  );
}
