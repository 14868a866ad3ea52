import { entityKindOf, type EntityKind, type FieldValue as Value } from '@guardianx/contracts';
import { Fragment } from 'react';
import { Link } from 'react-router-dom';
import { entityUrl } from './entity-url';

interface EntityLinkProps {
  kind: EntityKind;
  value: string;
  /** The time of the event or alert that names it, so that the page's range holds that moment. */
  at?: string | undefined;
}

export function EntityLink({ kind, value, at }: EntityLinkProps) {
  return (
    <Link className="entity-link" to={entityUrl(kind, value, at)}>
      {value}
    </Link>
  );
}

interface FieldValueProps extends Pick<EntityLinkProps, 'at'> {
  field: string;
  value: Value;
}

/** A field's value: a link where it names a user, a host or an address, and otherwise text. */
export function FieldValue({ field, value, at }: FieldValueProps) {
  const kind = entityKindOf(field);
  return [value]
    .flat()
    .map(String)
    .map((text, index) => (
      <Fragment key={index}>
        {index > 0 && ', '}
        {kind && text !== '' ? <EntityLink kind={kind} value={text} at={at} /> : text}
      </Fragment>
    ));
}
