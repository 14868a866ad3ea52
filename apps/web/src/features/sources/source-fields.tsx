import { Checkbox } from '@blueprintjs/core';
import type { Source } from '@guardianx/contracts';
import { Field, SelectField, TextField, TimeZoneField } from '../../ui/form';
import type { DraftForm } from '../../ui/use-draft';
import { intervalSeconds, leastIntervalSeconds, type Draft } from './draft';
import { protocolLabels } from './source-types';

export interface FieldsProps {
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
