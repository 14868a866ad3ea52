import { CrossIcon, SearchIcon } from '@blueprintjs/icons';
import { limits } from '@guardianx/contracts';
import { useEffect, useId, useRef, useState, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from '../../../ui/icon-button';
import { OptionList, useOptions } from '../../../ui/option-list';
import { SyntaxHelp } from './syntax-help';
import { useSuggestions } from './use-suggestions';

export interface Problem {
  message: string;
  offset?: number;
}

interface QueryBoxProps {
  text: string;
  problem: Problem | undefined;
  onType: (text: string) => void;
  onSubmit: (text: string) => void;
}

export function QueryBox({ text, problem, onType, onSubmit }: QueryBoxProps) {
  const box = useRef<HTMLTextAreaElement>(null);
  const problemId = useId();
  const [caret, setCaret] = useState(0);
  const [isOpen, setOpen] = useState(false);

  const suggestions = useSuggestions(text, caret, isOpen);
  const { input, list, option, reset } = useOptions(
    suggestions.map(({ key, label, note, query, caret: after, isWhole }) => ({
      key,
      label,
      note,
      choose() {
        reset();
        flushSync(() => (isWhole ? submit(query) : onType(query)));
        box.current?.setSelectionRange(after, after);
        setCaret(after);
      },
    })),
  );

  function submit(query: string): void {
    setOpen(false);
    onSubmit(query);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (input.onKeyDown(event) || event.nativeEvent.isComposing) return;
    // With nothing begun, Tab keeps its usual meaning.
    const completion = option ?? (suggestions[0]?.isBegun ? list.options[0] : undefined);
    if (event.key === 'Escape') setOpen(false);
    else if (event.key === 'ArrowDown') setOpen(true);
    else if (event.key === 'Enter') submit(text);
    else if (event.key === 'Tab' && !event.shiftKey && completion) completion.choose();
    else return;
    if (event.key !== 'ArrowDown') event.preventDefault();
    reset();
  }

  useEffect(() => {
    const focusOnSlash = (event: globalThis.KeyboardEvent) => {
      const isBusy = (event.target as Element).closest('input, textarea, select, .bp6-overlay');
      if (event.key !== '/' || event.ctrlKey || event.metaKey || isBusy) return;
      event.preventDefault();
      box.current?.focus();
      box.current?.setSelectionRange(limits.queryLength, limits.queryLength);
    };
    addEventListener('keydown', focusOnSlash);
    return () => removeEventListener('keydown', focusOnSlash);
  }, []);

  return (
    <div className="query">
      <div className="query-box" data-invalid={problem && true}>
        <SearchIcon />
        <div className="query-text mono">
          <Underlay text={text} offset={problem?.offset} />
          <textarea
            {...input}
            ref={box}
            rows={1}
            aria-label="Query"
            aria-invalid={problem !== undefined}
            aria-describedby={problem && problemId}
            placeholder='"failed password" AND NOT source.ip:10.0.0.0/8'
            enterKeyHint="search"
            autoCapitalize="none"
            spellCheck={false}
            value={text}
            onChange={({ target }) => {
              onType(target.value);
              setCaret(target.selectionStart);
              setOpen(true);
              reset();
            }}
            onSelect={({ currentTarget }) => setCaret(currentTarget.selectionStart)}
            onClick={() => setOpen(true)}
            onBlur={() => setOpen(false)}
            onKeyDown={onKeyDown}
          />
        </div>
        {text && <IconButton Icon={CrossIcon} label="Clear query" onClick={() => submit('')} />}
        <SyntaxHelp />
        <OptionList {...list} label="Suggestions" />
      </div>
      {problem && (
        <p id={problemId} className="query-problem" role="alert">
          {problem.message}
        </p>
      )}
    </div>
  );
}

/** The same text, unseen, behind the box: it gives the box its height, and marks a mistake. */
function Underlay({ text, offset = Infinity }: { text: string; offset?: number }) {
  const [, wrong, after] = /^(\S*)(.*)$/s.exec(text.slice(offset)) ?? [];
  return (
    <div aria-hidden>
      {text.slice(0, offset)}
      {offset <= text.length && <mark data-gap={!wrong}>{wrong}</mark>}
      {after}{' '}
    </div>
  );
}
