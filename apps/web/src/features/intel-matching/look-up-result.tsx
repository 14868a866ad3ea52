import { Button } from '@blueprintjs/core';
import {
  routes,
  type Indicator,
  type IndicatorListing,
  type IndicatorLookUp,
} from '@guardianx/contracts';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { useRoute } from '../../api/queries';
import { useCan } from '../../api/session';
import { DataTable, Table, type Column } from '../../ui/data-table';
import { capitalise, revealDirection } from '../../ui/format';
import { Notice } from '../../ui/states';
import { SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import { AddressPlace } from '../entities/address-place';
import { entityUrl } from '../entities/entity-url';
import { AllowDialog } from './allow-dialog';
import { sightingColumns, withIds } from './sighting-columns';
import { typeLabels } from './type-labels';
import { VerdictTag } from './verdict-tag';

function stateNote({ state, ignoredBecause, validFrom, validUntil }: IndicatorListing) {
  if (state === 'ignored') return ignoredBecause;
  const [word, time] = state === 'pending' ? ['From', validFrom] : ['Until', validUntil];
  return time && state !== 'revoked' ? (
    <>
      {word} <Time value={time} />
    </>
  ) : undefined;
}

const listingColumns: Column<IndicatorListing>[] = [
  { header: 'Listed as', cell: ({ value }) => <span className="mono indicator">{value}</span> },
  { header: 'Severity', width: 140, cell: ({ severity }) => <SeverityTag severity={severity} /> },
  {
    header: 'State',
    width: 200,
    cell: (listing) => (
      <>
        {capitalise(listing.state)}
        <div className="small muted">{stateNote(listing)}</div>
      </>
    ),
  },
  { header: 'Added', width: 160, labelled: true, cell: ({ addedAt }) => <Time value={addedAt} /> },
  {
    header: 'Feed and report',
    cell: ({ feed, report }) => (
      <>
        {revealDirection(feed.name)}
        {report.name !== feed.name && (
          <span className="small muted two-lines">{revealDirection(report.name)}</span>
        )}
      </>
    ),
  },
];

export function LookUpResult({ result }: { result: IndicatorLookUp }) {
  const { text, indicator, problem } = result;
  if (indicator) return <Found result={result} indicator={indicator} />;
  return (
    <Notice tone="warning" title={`${problem}:`}>
      <code className="indicator">{revealDirection(text)}</code>
    </Notice>
  );
}

function Found({ result, indicator }: { result: IndicatorLookUp; indicator: Indicator }) {
  const { verdict, listings, allowedBy } = result;
  const { type, value } = indicator;
  const canAllow = useCan()('intel:write') && verdict === 'known-bad';
  const [isAllowing, setAllowing] = useState(false);
  // Sightings outlive their listings, so the value itself is always asked for.
  const values = [...new Set([value, ...listings.map((listing) => listing.value)])];
  const sightings = useRoute(routes.listSightings, { query: { value: values.slice(0, 20) } });

  return (
    <section className="panel" aria-label={value}>
      <div className="panel-bar">
        <h2 className="mono indicator">{value}</h2>
        <VerdictTag verdict={verdict} />
        <span className="muted">{typeLabels[type]}</span>
        {type === 'address' && <AddressPlace address={value} />}
        <div className="row push">
          {type === 'address' && <Link to={entityUrl('address', value)}>Its activity</Link>}
          {canAllow && <Button text="Allow" onClick={() => setAllowing(true)} />}
        </div>
      </div>
      {allowedBy.map((allowed) => (
        <Notice
          key={allowed.id}
          tone="success"
          title={`${allowed.author} allowed ${allowed.value}.`}
        >
          {revealDirection(allowed.note)}
        </Notice>
      ))}
      {listings.length === 0 ? (
        <p className="muted panel-note">No feed lists it, or anything that covers it.</p>
      ) : (
        <Table
          label="Listings"
          columns={listingColumns}
          rows={listings.map((listing, index) => ({ ...listing, id: String(index) }))}
        />
      )}
      <DataTable
        label="Sightings"
        columns={sightingColumns}
        query={sightings}
        rows={withIds(sightings.data?.sightings)}
        skeletonRows={1}
        failure="Failed to load sightings"
        empty={listings.length > 0 && <p className="muted panel-note">No sightings.</p>}
      />
      {isAllowing && <AllowDialog value={value} onClose={() => setAllowing(false)} />}
    </section>
  );
}
