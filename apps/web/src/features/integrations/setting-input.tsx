import { Button } from '@blueprintjs/core';
import { integrationKinds, type Integration, type IntegrationKind } from '@guardianx/contracts';
import { Field, SelectField, TextField } from '../../ui/form';
import type { SettingField } from './setting-fields';

interface SettingInputProps {
  kind: IntegrationKind;
  field: SettingField;
  saved: Integration | undefined;
  value: string | null | undefined;
  problem: string | undefined;
  onChange: (value: string | null) => void;
}

export function SettingInput({ kind, field, saved, value, problem, onChange }: SettingInputProps) {
  const { input, ...labels } = field;
  const { secrets, fixed } = integrationKinds[kind];
  const isKept = value === '' && saved?.secretsSet.includes(field.name);
  const common = {
    ...labels,
    ...(isKept && { placeholder: 'Saved. Type to replace it' }),
    problem,
    value: value ?? '',
    disabled: saved && fixed.includes(field.name),
    onValueChange: onChange,
  };
  if (Array.isArray(input)) return <SelectField {...common} options={input} />;

  const remove = isKept ? (
    <Button
      variant="minimal"
      size="small"
      text="Remove"
      aria-label={`Remove the saved ${field.label}`}
      onClick={() => onChange(null)}
    />
  ) : undefined;
  if (input === 'pem') {
    return (
      <div className="setting-pem">
        <TextField {...common} rows={2} />
        {remove}
      </div>
    );
  }
  const isSecret = secrets.includes(field.name);
  return (
    <Field
      {...common}
      type={isSecret ? 'password' : (input ?? 'text')}
      // "off" would not keep a browser from filling in the user's own password.
      autoComplete={isSecret ? 'new-password' : 'off'}
      spellCheck={false}
      rightElement={remove}
    />
  );
}
