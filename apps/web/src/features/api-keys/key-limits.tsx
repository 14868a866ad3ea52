import { Checkbox } from '@blueprintjs/core';
import { apiKeyScopeSchema, type ApiKey } from '@guardianx/contracts';
import { SelectField } from '../../ui/form';
import { plural } from '../../ui/format';
import './key-limits.css';

export interface KeyLimits {
  scopes: ApiKey['scopes'];
  /** Zero for a key that never expires. */
  days: number;
}

const lifetimes = [
  ...[7, 30, 90, 365].map((days) => ({ value: days, label: `In ${plural(days, 'day')}` })),
  { value: 0, label: 'Never' },
];

export const expiryOf = ({ days }: KeyLimits): string | undefined =>
  days === 0 ? undefined : new Date(Date.now() + days * 86_400_000).toISOString();

interface KeyLimitsProps {
  value: KeyLimits;
  /** What is wrong with the scopes. */
  problem: string | undefined;
  onChange: (limits: KeyLimits) => void;
}

export function KeyLimitsFields({ value, problem, onChange }: KeyLimitsProps) {
  const { scopes, days } = value;
  return (
    <>
      <SelectField
        label="Expires"
        options={lifetimes}
        value={days}
        onValueChange={(chosen) => onChange({ scopes, days: Number(chosen) })}
      />
      <fieldset className="plain-fieldset key-scopes">
        <legend>Scopes</legend>
        {apiKeyScopeSchema.options.map((scope) => (
          <Checkbox
            key={scope}
            name="scopes"
            labelElement={<code>{scope}</code>}
            checked={scopes.includes(scope)}
            onChange={({ target }) => {
              const others = scopes.filter((other) => other !== scope);
              onChange({ days, scopes: target.checked ? [...others, scope] : others });
            }}
          />
        ))}
      </fieldset>
      {scopes.length === 0 && problem && <p className="bad">{problem}</p>}
    </>
  );
}
