import { CrossIcon } from '@blueprintjs/icons';
import { useState } from 'react';
import { formatCount } from '../../ui/format';
import { DemoTag } from '../../ui/tags';
import type { Summary } from './use-events';

const shownAtFirst = 12;

interface SourceBadgesProps {
  sources: Summary['sources'];
  selected: string | undefined;
  onSelect: (source?: string) => void;
}

export function SourceBadges({ sources, selected, onSelect }: SourceBadgesProps) {
  const [showAll, setShowAll] = useState(false);
  // The filter must stay in sight, and removable, when it matches nothing.
  const isMissing = selected !== undefined && !sources.some(({ source }) => source === selected);
  const all = isMissing ? [{ source: selected, count: 0, demo: false }, ...sources] : sources;
  // By name, so that a badge does not move from under the pointer as counts change.
  const shown = (showAll ? all : all.slice(0, shownAtFirst)).toSorted((one, other) =>
    one.source.localeCompare(other.source),
  );

  return (
    <>
      {shown.map(({ source, count, demo }) => (
        <button
          key={`${source} ${String(demo)}`}
          className="chip"
          aria-pressed={source === selected}
          onClick={() => onSelect(source === selected ? undefined : source)}
        >
          <span className="truncate">{source}</span>
          <span className="muted time">{formatCount(count)}</span>
          {demo && <DemoTag />}
          {source === selected && <CrossIcon size={12} />}
        </button>
      ))}
      {all.length > shownAtFirst && (
        <button className="chip" aria-expanded={showAll} onClick={() => setShowAll(!showAll)}>
          {showAll ? 'Show fewer' : `${formatCount(all.length - shownAtFirst)} more`}
        </button>
      )}
    </>
  );
}
