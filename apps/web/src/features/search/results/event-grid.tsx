import type { SecurityEvent } from '@guardianx/contracts';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { arrowKeysAmong } from '../../../ui/arrow-keys';
import { useSearchState } from '../use-search-state';
import { ColumnHeader } from './column-header';
import { EventRow } from './event-row';
import { soughtBy } from './highlight';
import './results.css';
import { useIsTooWide } from './use-is-too-wide';

interface EventGridProps {
  label: string;
  events: SecurityEvent[];
  /** Names the search. While it stays the same, an open event outlasts its place in `events`. */
  listKey: string;
  /** The id of an event to set apart. */
  anchor?: string;
}

export function EventGrid({ label, events, listKey, anchor }: EventGridProps) {
  const { state } = useSearchState();
  const sought = useMemo(() => soughtBy(state.q), [state.q]);
  const [opened, setOpened] = useState<SecurityEvent[]>([]);
  const [openedIn, setOpenedIn] = useState(listKey);
  if (openedIn !== listKey) {
    setOpenedIn(listKey);
    setOpened([]);
  }

  const table = useRef<HTMLTableElement>(null);
  const isTooWide = useIsTooWide(table);
  useEffect(() => {
    table.current?.parentElement?.scrollTo({ top: 0 });
  }, [listKey]);

  const toggle = useCallback((event: SecurityEvent) => {
    setOpened((old) => {
      const others = old.filter(({ id }) => id !== event.id);
      return others.length < old.length ? others : [...old, event];
    });
  }, []);

  const listed = new Set(events.map(({ id }) => id));
  const oldest = events.at(-1)?.timestamp ?? '';
  const pushedOff = opened
    .filter(
      ({ id, timestamp }) => !listed.has(id) && state.order === 'newest' && timestamp <= oldest,
    )
    .sort((one, other) => other.timestamp.localeCompare(one.timestamp));

  return (
    <div className="event-grid" data-scrolls={isTooWide}>
      <table
        ref={table}
        className="grid"
        aria-label={label}
        onKeyDown={arrowKeysAmong('.row-toggle')}
      >
        <thead>
          <tr>
            <td />
            {state.columns.map((field) => (
              <ColumnHeader key={field} field={field} />
            ))}
          </tr>
        </thead>
        <tbody>
          {[...events, ...pushedOff].map((event) => (
            <EventRow
              key={event.id}
              event={event}
              columns={state.columns}
              sought={sought}
              isAnchor={event.id === anchor}
              isOpen={opened.some(({ id }) => id === event.id)}
              onToggle={toggle}
            />
          ))}
        </tbody>
      </table>
    </div>
  );
}
