import { Checkbox } from '@blueprintjs/core';
import { defaultSourceType } from '@guardianx/contracts';
import { Field, SelectField, TimeZoneField } from '../../ui/form';
import { DateOrderField } from '../log-ingestion/date-order-field';
import type { FieldsProps } from './source-fields';
import { kindOf } from './source-types';

const orders = [
  { value: '', label: 'Found by itself' },
  { value: 'oldest-first', label: 'Oldest first' },
  { value: 'newest-first', label: 'Newest first' },
];

export function AdvancedFields({ form }: FieldsProps) {
  const { draft, text } = form;
  const kind = kindOf(draft.type);
  return (
    <div className="form-grid">
      {kind !== 'listener' && <TimeZoneField {...text('timezone')} />}
      <DateOrderField {...text('dateOrder')} />
      <Field
        {...text('silentAfterSeconds')}
        label="Alert after a silence of (seconds)"
        hint="Leave it empty for no alert."
        type="number"
        min={5}
      />
      <Field
        {...text('sourceType')}
        label="Label for events"
        hint="Their sourceType, for searches and rules."
        placeholder={
          kind === 'collector' ? draft.type : kind === 'shipper' ? defaultSourceType : ''
        }
      />
      <Field {...text('header')} label="CSV header" hint="For logs that are rows of CSV." />
      {kind === 'collector' && <AdvancedCollectorFields form={form} />}
    </div>
  );
}

function AdvancedCollectorFields({ form: { draft, text, flag } }: FieldsProps) {
  return (
    <>
      <Field
        {...text('authHeader')}
        label="Token header"
        hint="Carries the token as it is, such as X-API-Key."
        placeholder="Authorization: Bearer"
      />
      <Field
        {...text('recordsField')}
        label="Records field"
        hint="The answer's list of logs."
        placeholder="Found by itself"
      />
      <Field
        {...text('idField')}
        label="Id field"
        hint="Identifies a log, even if the rest of it changes."
      />
      {draft.ingestion === 'polling' && (
        <>
          <Field
            {...text('cursorField')}
            label="Cursor field"
            hint="The answer's cursor."
            placeholder="Found by itself"
          />
          <Field
            {...text('cursorParameter')}
            label="Cursor parameter"
            hint="Sends the cursor back."
            placeholder="Found by itself"
          />
          <Field
            {...text('sinceParameter')}
            label="Since parameter"
            hint="Sends the time of the newest log so far."
          />
          <Field
            {...text('lookBackSeconds')}
            label="Look back (seconds)"
            hint="Before that time, for logs that come late."
            placeholder="300"
            type="number"
            min={0}
          />
          <SelectField {...text('order')} label="Order of pages" options={orders} />
          <Checkbox
            {...flag('drains')}
            className="wide"
            label="The server gives each log only once, so equal logs in two answers are two logs"
          />
        </>
      )}
    </>
  );
}
