import type { SecurityEvent } from '@guardianx/contracts';
import './entities.css';
import { isNamedBy, namingFields, type Entity } from './entity';
import { FieldValue } from './entity-link';

const mostShown = 8;

/** The users, hosts and addresses that an event names, apart from the one whose page this is. */
export function EventEntities({ event, except }: { event: SecurityEvent; except?: Entity }) {
  const named = namingFields
    .flatMap((field) =>
      [event.fields[field] ?? []].flat().map((value) => ({ field, value: String(value) })),
    )
    .filter(({ field, value }) => value !== '' && !(except && isNamedBy(except, field, value)));
  return named.slice(0, mostShown).map(({ field, value }, index) => (
    <span key={index} className="named-entity">
      <span className="muted">{field}</span>{' '}
      <FieldValue field={field} value={value} at={event.timestamp} />
    </span>
  ));
}
