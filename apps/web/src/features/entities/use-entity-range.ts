import { useState } from 'react';
import { useUrlState } from '../../ui/url-state';
import { isSliding, type TimeRange } from '../events/time-range';

const dayMs = 86_400_000;

/** The last week, unless the link came from an event outside it: then a day on either side of that. */
function rangeHolding(at: number, now: number): TimeRange {
  if (Number.isNaN(at) || (at > now - 6 * dayMs && at < now + 60_000)) return '7d';
  return { from: new Date(at - dayMs).toISOString(), to: new Date(at + dayMs).toISOString() };
}

export function useEntityRange() {
  const url = useUrlState();
  const [now] = useState(Date.now);
  const [from, to, sliding = ''] = [url.text('from'), url.text('to'), url.text('range')];
  const chosen = (from ?? to) ? { from, to } : [sliding].find(isSliding);

  return {
    range: chosen ?? rangeHolding(Date.parse(url.text('at') ?? ''), now),
    setRange: (next: TimeRange) => {
      const cleared = { at: undefined, range: undefined, from: undefined, to: undefined };
      url.filter({ ...cleared, ...(typeof next === 'string' ? { range: next } : next) });
    },
  };
}
