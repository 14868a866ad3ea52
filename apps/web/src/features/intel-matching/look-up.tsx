import { Button } from '@blueprintjs/core';
import { SearchIcon } from '@blueprintjs/icons';
import { limits } from '@guardianx/contracts';
import { useState } from 'react';
import { TextField } from '../../ui/form';
import { EmptyState, ErrorPanel, Loading } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import './intel-matching.css';
import { LookUpResult } from './look-up-result';
import { splitValues } from './split-values';
import { useLookUp } from './use-look-up';

/** Each has requests of its own, and all of them are in the page's address. */
const mostValues = 20;

export function LookUp() {
  const url = useUrlState();
  const pasted = url.text('value') ?? '';
  const values = splitValues(pasted);
  const { data, error, isLoading, refetch } = useLookUp(values.slice(0, mostValues));

  return (
    <div className="stack">
      <LookUpForm
        key={pasted}
        pasted={pasted}
        problem={values.length > mostValues ? `Only the first ${mostValues} are shown.` : undefined}
        onSubmit={(value) => (value === pasted && value ? void refetch() : url.set({ value }))}
      />
      {error && <ErrorPanel title="Failed to look up" error={error} onRetry={refetch} />}
      {isLoading && <Loading />}
      {values.length === 0 && (
        <EmptyState icon={<SearchIcon />} title="Look up an indicator">
          See which feeds know a value, and whether your own events have held it.
        </EmptyState>
      )}
      {data?.results.map((result) => (
        <LookUpResult key={result.text} result={result} />
      ))}
    </div>
  );
}

interface LookUpFormProps {
  pasted: string;
  problem: string | undefined;
  onSubmit: (text: string) => void;
}

function LookUpForm({ pasted, problem, onSubmit }: LookUpFormProps) {
  const [draft, setDraft] = useState(pasted);
  return (
    <form
      className="panel look-up-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(draft.trim());
      }}
    >
      <TextField
        label="Values"
        hint="Addresses, ranges, domains, URLs or hashes, defanged or not. Shift+Enter adds a line."
        problem={problem}
        rows={2}
        autoFocus
        spellCheck={false}
        maxLength={2 * limits.indicatorLength}
        value={draft}
        onValueChange={setDraft}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey) return;
          event.preventDefault();
          event.currentTarget.form?.requestSubmit();
        }}
      />
      <Button type="submit" intent="primary" icon={<SearchIcon />} text="Look Up" />
    </form>
  );
}
