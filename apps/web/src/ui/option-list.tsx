import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import './option-list.css';
import { reveal } from './reveal';

export interface Option {
  key: string;
  label: ReactNode;
  note?: ReactNode;
  choose: () => void;
}

/**
 * The two halves of a combobox: props for the text input, which keeps the focus, and for its
 * `OptionList`. With `preselect`, Enter takes the first option unless another was moved to.
 */
export function useOptions(options: Option[], { preselect = false } = {}) {
  const id = useId();
  // By key, so that the mark stays on its option when more of them arrive.
  const [activeKey, setActiveKey] = useState<string>();
  const found = options.findIndex(({ key }) => key === activeKey);
  const active = preselect ? Math.max(0, found) : found;
  const option = options[active];

  /** Says whether the key was used. */
  function onKeyDown(event: KeyboardEvent): boolean {
    if (options.length === 0 || event.nativeEvent.isComposing) return false;
    if (event.key === 'ArrowDown') setActiveKey(options[(active + 1) % options.length]?.key);
    else if (event.key === 'ArrowUp') setActiveKey(options.at(Math.max(0, active) - 1)?.key);
    else if (event.key === 'Enter' && option) option.choose();
    else return false;
    event.preventDefault();
    return true;
  }

  return {
    option,
    reset: () => setActiveKey(undefined),
    list: { id, options, active },
    input: {
      role: 'combobox',
      autoComplete: 'off',
      'aria-autocomplete': 'list',
      'aria-expanded': options.length > 0,
      'aria-controls': id,
      'aria-activedescendant': option && `${id}-${active}`,
      onKeyDown,
    } as const,
  };
}

type OptionListProps = ReturnType<typeof useOptions>['list'] & { label: string };

export function OptionList({ id, label, options, active }: OptionListProps) {
  return (
    <ul
      id={id}
      className="option-list"
      role="listbox"
      aria-label={label}
      tabIndex={-1}
      onMouseDown={(event) => event.preventDefault()}
    >
      {options.map(({ key, label, note, choose }, index) => (
        <li
          key={key}
          id={`${id}-${index}`}
          ref={index === active && index > 0 ? reveal : undefined}
          role="option"
          aria-selected={index === active}
          onClick={choose}
        >
          <span className="truncate">{label}</span> <span className="muted time push">{note}</span>
        </li>
      ))}
    </ul>
  );
}
