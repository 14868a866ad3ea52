import { Checkbox } from '@blueprintjs/core';
import { defaultSourceType, type Source } from '@guardianx/contracts';
import { Field, SelectField, TextField, TimeZoneField } from '../../ui/form';
import { DateOrderField } from '../log-ingestion/date-order-field';
import type { DraftForm } from '../../ui/use-draft';
import { intervalSeconds, leastIntervalSeconds, type Draft } from './draft';
import { kindOf, protocolLabels } from './source-types';

interface FieldsProps {
  form: DraftForm<Draft>;
  /** The source that is being edited. */
  source?: Source;
}

const ingestionOptions = [
  { value: 'streaming', label: 'Streaming' },
  { value: 'polling', label: 'Polling' },
];

export function CollectorFields({ form: { draft, text, flag, change }, source }: FieldsProps) {
  const polling = draft.ingestion === 'polling';
  const hasToken = source && 'hasToken' in source && source.hasToken;
  return (
    <>
      <Field
        {...text('url')}
        wide
        required
        label="URL"
        hint="Where a token belongs in the URL, write {token} there."
        placeholder="https://"
        inputMode="url"
      />
      <div className="stack">
        <Field
          {...text('authToken')}
          label="Auth token (optional)"
          hint={hasToken ? 'Leave it empty to keep the stored token.' : 'Stored encrypted.'}
          type="password"
          autoComplete="new-password"
          disabled={draft.removeToken}
        />
        {hasToken && <Checkbox {...flag('removeToken')} label="Remove the stored token" />}
      </div>
      <SelectField
        {...text('ingestion')}
        label="Ingestion"
        hint={polling ? 'Asks for what is new.' : 'WebSocket, server-sent events or NDJSON.'}
        options={ingestionOptions}
      />
      {polling && (
        <Field
          {...text('pollingInterval')}
          label="Polling interval (seconds)"
          hint={`At least ${leastIntervalSeconds}.`}
          type="number"
          min={leastIntervalSeconds}
          onBlur={() => change('pollingInterval', String(intervalSeconds(draft.pollingInterval)))}
        />
      )}
    </>
  );
}

const protocolOptions = Object.entries(protocolLabels).map(([value, label]) => ({ value, label }));

export function ListenerFields({ form: { draft, text }, source }: FieldsProps) {
  const hasKey = source?.type === 'syslog' && source.protocol === 'tls';
  return (
    <>
      <Field {...text('port')} required label="Port" type="number" min={1} max={65535} />
      <SelectField {...text('protocol')} label="Protocol" options={protocolOptions} />
      <TimeZoneField {...text('timezone')} />
      <Field
        {...text('allowedSenders')}
        wide
        label="Allowed senders (optional)"
        hint="Addresses and ranges, such as 10.0.0.0/8, 192.0.2.7. With none, anybody may send."
      />
      {draft.protocol === 'tls' && (
        <>
          <TextField
            {...text('certificate')}
            rows={5}
            label="Certificate"
            hint="The chain, in PEM."
          />
          <TextField
            {...text('privateKey')}
            rows={5}
            label="Private key"
            hint={hasKey ? 'Leave it empty to keep the stored key.' : 'In PEM. Stored encrypted.'}
          />
          <TextField
            {...text('clientCa')}
            rows={5}
            label="Client CA (optional)"
            hint="Senders then need a certificate that it signed."
          />
        </>
      )}
    </>
  );
}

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
