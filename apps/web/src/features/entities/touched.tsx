import { entityKindOf, type FieldCounts } from '@guardianx/contracts';
import { termFor, withTerm } from '@guardianx/detection/search';
import { Link } from 'react-router-dom';
import { formatAtLeast } from '../events/search-progress';
import type { TimeRange } from '../events/time-range';
import { searchUrl } from '../search/search-state';
import { isNamedBy, type Entity } from './entity';
import { FieldValue } from './entity-link';
import { touchedTitles, type EntityData } from './use-entity';

const mostValues = 5;

interface TouchedProps {
  entity: Entity;
  range: TimeRange;
  data: EntityData;
}

/** The commonest values in an entity's events. */
export function Touched({ entity, range, data: { touched, filter } }: TouchedProps) {
  const lists = (touched.data?.fields ?? []).flatMap((counts): FieldCounts[] => {
    const others = counts.values.filter(({ value }) => !isNamedBy(entity, counts.field, value));
    const distinct = counts.distinct - (counts.values.length - others.length);
    const isExact = counts.isExact && touched.state === 'complete';
    return others.length > 0
      ? [{ ...counts, values: others.slice(0, mostValues), distinct, isExact }]
      : [];
  });
  if (lists.length === 0) return null;

  return (
    <aside className="panel touched" aria-label="What it touched" aria-busy={touched.isStale}>
      <h2>What it touched</h2>
      {lists.map(({ field, values, distinct, isExact }) => (
        <section key={field} aria-label={touchedTitles[field]}>
          <div className="cell-line">
            <h3 title={field}>{touchedTitles[field]}</h3>
            {distinct > values.length && (
              <Link
                className="push"
                to={searchUrl({ q: filter.q, range, view: 'counts', groupBy: field })}
              >
                All {formatAtLeast(distinct, isExact)}
              </Link>
            )}
          </div>
          <ul>
            {values.map(({ value, count }) => {
              const events = searchUrl({ q: withTerm(filter.q, termFor(field, value)), range });
              return (
                <li key={value} className="cell-line">
                  <span className="mono truncate" title={value}>
                    {entityKindOf(field) && value !== '' ? (
                      <FieldValue field={field} value={value} range={range} />
                    ) : (
                      <Link to={events}>{value || '(empty)'}</Link>
                    )}
                  </span>
                  <Link className="push time" to={events} title="Search these events">
                    {formatAtLeast(count, isExact)}
                  </Link>
                </li>
              );
            })}
          </ul>
        </section>
      ))}
    </aside>
  );
}
