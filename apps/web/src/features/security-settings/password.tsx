import { Button } from '@blueprintjs/core';
import { routes, type User } from '@guardianx/contracts';
import { useRef } from 'react';
import { useSubmit } from '../../api/queries';
import { useForm } from '../../ui/form';
import { Section } from '../../ui/section';
import { ErrorPanel } from '../../ui/states';
import { NewPasswordField, PasswordField } from '../auth/fields';
import { accountChanged } from './account-changed';

const first = routes.changePassword.body;
const replacement = first.extend({ currentPassword: first.shape.currentPassword.unwrap() });

export function Password({ user: { email, has_password: hasOne } }: { user: User }) {
  const element = useRef<HTMLFormElement>(null);
  const change = useSubmit(routes.changePassword, {
    onSuccess() {
      element.current?.reset();
      return accountChanged('Password updated successfully');
    },
  });
  const { form, field } = useForm(hasOne ? replacement : first, change.mutate);

  return (
    <Section title="Password">
      <p className="muted">
        {hasOne ? 'Changing it' : 'You have none, and sign in through a provider. Setting one'} ends
        your other sessions.
      </p>
      {change.error && <ErrorPanel title="Failed to update the password" error={change.error} />}
      <form {...form} ref={element} className="form-grid">
        <input hidden readOnly autoComplete="username" value={email} />
        {hasOne && <PasswordField {...field('currentPassword')} label="Current password" />}
        <NewPasswordField {...field('password')} label="New password" />
        <div className="wide">
          <Button
            type="submit"
            intent="primary"
            text={hasOne ? 'Change password' : 'Set password'}
            loading={change.isPending}
          />
        </div>
      </form>
    </Section>
  );
}
