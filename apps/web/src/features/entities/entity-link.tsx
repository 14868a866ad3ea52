import { entityKindOf, type FieldValue as Value } from '@guardianx/contracts';
import { Fragment } from 'react';
import { Link } from 'react-router-dom';
import { revealDirection } from '../../ui/format';
import { entityUrl, type EntityTime } from './entity-url';

interface FieldValueProps extends EntityTime {
  field: string;
  value: Value;
  /** For a link beside a form, whose draft would be lost by leaving the page. */
  newTab?: boolean;
}

/** A field's value: a link where it names a user, a host or an address, and otherwise text. */
export function FieldValue({ field, value, newTab, ...time }: FieldValueProps) {
  const kind = entityKindOf(field);
  return [value]
    .flat()
    .map(String)
    .map((text, index) => (
      <Fragment key={index}>
        {index > 0 && ', '}
        {kind && text !== '' ? (
          <Link
            className="entity-link"
            to={entityUrl(kind, text, time)}
            target={newTab ? '_blank' : undefined}
          >
            {revealDirection(text)}
          </Link>
        ) : (
          revealDirection(text)
        )}
      </Fragment>
    ));
}
