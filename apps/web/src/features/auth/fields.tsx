import { Button } from '@blueprintjs/core';
import { useState, type ComponentProps } from 'react';
import { Field } from '../../ui/form';

type FieldProps = ComponentProps<typeof Field>;
type Unlabelled = Omit<FieldProps, 'label'>;

export function EmailField(props: FieldProps) {
  return <Field type="email" autoComplete="username" size="large" {...props} />;
}

export function PasswordField(props: FieldProps) {
  const [isShown, setShown] = useState(false);
  const toggle = (
    <Button variant="minimal" text={isShown ? 'Hide' : 'Show'} onClick={() => setShown(!isShown)} />
  );
  return (
    <Field
      type={isShown ? 'text' : 'password'}
      autoComplete="current-password"
      autoCapitalize="none"
      spellCheck={false}
      rightElement={toggle}
      {...props}
    />
  );
}

export function NewPasswordField(props: FieldProps) {
  return <PasswordField hint="At least 8 characters." autoComplete="new-password" {...props} />;
}

export function CodeField(props: FieldProps) {
  return (
    <Field
      autoComplete="one-time-code"
      inputMode="numeric"
      spellCheck={false}
      size="large"
      autoFocus
      {...props}
    />
  );
}

interface NameFieldsProps {
  first: Unlabelled;
  last: Unlabelled;
  autoFocus?: boolean;
}

export function NameFields({ first, last, autoFocus = true }: NameFieldsProps) {
  return (
    <div className="auth-names">
      <Field
        {...first}
        label="First Name"
        autoComplete="given-name"
        size="large"
        autoFocus={autoFocus}
      />
      <Field {...last} label="Last Name" autoComplete="family-name" size="large" />
    </div>
  );
}

interface SubmitButtonProps {
  text: string;
  busyText: string;
  busy: boolean;
}

export function SubmitButton({ text, busyText, busy }: SubmitButtonProps) {
  return (
    <Button
      type="submit"
      intent="primary"
      size="large"
      fill
      disabled={busy}
      text={busy ? busyText : text}
    />
  );
}
