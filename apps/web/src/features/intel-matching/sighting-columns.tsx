import type { IndicatorLookUp, Sighting } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import type { Column } from '../../ui/data-table';
import { formatCount, plural, revealDirection } from '../../ui/format';
import { SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { eventsUrl, lookUpUrl } from './links';
import { liveFeedsOf, VerdictTag } from './verdict-tag';

export const withIds = (sightings: Sighting[] | undefined) =>
  sightings?.map((sighting) => ({ ...sighting, id: sighting.value }));

const listed = (names: string[]) => revealDirection(names.join(', '));

export const sightingColumns: Column<Sighting>[] = [
  {
    header: 'Indicator',
    cell: ({ value }) => (
      <Link className="mono indicator two-lines" to={lookUpUrl(value)}>
        {value}
      </Link>
    ),
  },
  {
    header: 'Events',
    width: 140,
    cell: (sighting) => (
      <>
        <Link to={eventsUrl(sighting)}>{plural(sighting.count, 'event')}</Link>
        {sighting.hunted > 0 && (
          <div className="small muted">{formatCount(sighting.hunted)} found by a hunt</div>
        )}
      </>
    ),
  },
  { header: 'First seen', width: 160, labelled: true, cell: (it) => <Time value={it.firstSeen} /> },
  { header: 'Last seen', width: 160, labelled: true, cell: (it) => <Time value={it.lastSeen} /> },
  {
    header: 'Where',
    cell: ({ sources, hosts, fields }) => (
      <>
        <span className="two-lines">{listed([...sources, ...hosts])}</span>
        <span className="small muted two-lines">{listed(fields)}</span>
      </>
    ),
  },
];

/** What the feeds say of each indicator now, which may no longer be what they said at the time. */
export function standingColumn(results: IndicatorLookUp[] = []): Column<Sighting> {
  return {
    header: 'Now',
    width: 180,
    cell({ value }) {
      const result = results.find(({ text }) => text === value);
      if (!result) return null;
      const [worst] = result.listings;
      if (result.verdict !== 'known-bad' || !worst) return <VerdictTag verdict={result.verdict} />;
      return (
        <>
          <SeverityTag severity={worst.severity} />
          <span className="small muted two-lines">{listed(liveFeedsOf(result))}</span>
        </>
      );
    },
  };
}
