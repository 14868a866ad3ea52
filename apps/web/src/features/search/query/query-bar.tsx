import { Button } from '@blueprintjs/core';
import { PauseIcon, PlayIcon } from '@blueprintjs/icons';
import { compileQuery, QueryError } from '@guardianx/detection/search';
import { useState } from 'react';
import { useUser } from '../../../api/session';
import { RangePicker } from '../../events/range-picker';
import { ReconnectButton } from '../../stream/stream-controls';
import { following, type SearchState } from '../search-state';
import { useSearchState } from '../use-search-state';
import { FilterBar } from './filter-bar';
import { QueryBox, type Problem } from './query-box';
import './query.css';
import { rememberQuery } from './recent-queries';

function problemWith(query: string): Problem | undefined {
  try {
    compileQuery(query);
    return undefined;
  } catch (error) {
    if (error instanceof QueryError) return error;
    throw error;
  }
}

interface QueryBarProps {
  /** What the server found wrong with the query in the URL. */
  refusal: Problem | undefined;
  onRunAgain: () => void;
}

export function QueryBar({ refusal, onRunAgain }: QueryBarProps) {
  const { state, change } = useSearchState();
  const userId = useUser()?.id ?? '';
  const applied = state.q ?? '';
  const [typed, setTyped] = useState<{ over: string; text: string; problem?: Problem }>();
  if (typed && typed.over !== applied) setTyped(undefined);
  const text = typed?.text ?? applied;

  /** A broken query goes no further, so the last results stay. */
  function submit(query: string, changes: Partial<SearchState> = {}): void {
    const problem = problemWith(query);
    setTyped({ over: applied, text: query, problem });
    if (problem) return;
    const q = query.trim();
    if (q) rememberQuery(userId, q);
    if (!change({ ...changes, q })) onRunAgain();
  }

  return (
    <section className="panel query-bar" role="search">
      <QueryBox
        text={text}
        problem={typed?.problem ?? (text === applied ? refusal : undefined)}
        onType={(next) => setTyped({ over: applied, text: next })}
        onSubmit={submit}
      />
      <div className="row">
        <Button intent="primary" text="Search" onClick={() => submit(text)} />
        <RangePicker range={state.range} onChange={(range) => submit(text, { range })} />
      </div>
      <div className="row query-bar-foot">
        <FilterBar />
        {state.live && <ReconnectButton />}
        <Button
          size="small"
          icon={state.live ? <PauseIcon size={14} /> : <PlayIcon size={14} />}
          text={state.live ? 'Pause' : 'Live tail'}
          onClick={() => (state.live ? change({ live: false }) : submit(text, following(state)))}
        />
      </div>
    </section>
  );
}
