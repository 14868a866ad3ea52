import { Button } from '@blueprintjs/core';
import { routes, type ManagedUser } from '@guardianx/contracts';
import { useState } from 'react';
import { call } from '../../api/call';
import { ConfirmButton } from '../../ui/confirm-button';
import { useSignInOptions } from '../auth/providers';
import { InviteDialog } from './invite-dialog';
import { useUserChange } from './use-user-change';

const plain = { variant: 'solid', size: 'medium' } as const;

export function UserActions({ user }: { user: ManagedUser }) {
  const [inviting, setInviting] = useState(false);
  const hasMail = useSignInOptions().data?.mail ?? true;
  const input = { params: { id: user.id } };
  const who = <strong>{user.email}</strong>;

  const confirm = useUserChange(
    () => call(routes.confirmUser, input),
    'Address confirmed',
    'Failed to confirm the address',
  );
  const reset = useUserChange(
    () => call(routes.sendPasswordReset, input),
    hasMail ? 'Reset link sent' : "No mail is set up. The reset link is on the operator's console.",
    'Failed to send a reset link',
  );
  const signOut = useUserChange(
    () => call(routes.endUserSessions, input),
    'Sessions revoked',
    'Failed to revoke the sessions',
  );
  const removeFactors = useUserChange(
    () => call(routes.removeUserFactors, input),
    'Factors removed',
    'Failed to remove the factors',
  );
  const remove = useUserChange(
    () => call(routes.deleteUser, input),
    'User deleted',
    'Failed to delete the user',
  );

  return (
    <div className="row">
      {user.status === 'unconfirmed' && (
        <ConfirmButton
          button={{ ...plain, text: 'Confirm address' }}
          title="Confirm address"
          action="Confirm"
          mutation={confirm}
        >
          Whoever signed up as {who} will get in with the password that they chose. Ask the
          address&apos;s owner first.
        </ConfirmButton>
      )}
      {user.status === 'active' ? (
        <>
          <Button text="Send reset link" loading={reset.isPending} onClick={() => reset.mutate()} />
          <ConfirmButton
            button={{ ...plain, text: 'Sign out everywhere' }}
            title="Sign out everywhere"
            action="Sign out"
            mutation={signOut}
          >
            Every session of {who} will end.
          </ConfirmButton>
        </>
      ) : (
        <Button text="Send invitation" onClick={() => setInviting(true)} />
      )}
      {user.factors.length > 0 && (
        <ConfirmButton
          button={{ ...plain, text: 'Remove factors' }}
          title="Remove factors"
          action="Remove"
          mutation={removeFactors}
        >
          {who} will be signed out, and will get in without a code. Make sure that it is really they
          who ask.
        </ConfirmButton>
      )}
      <ConfirmButton
        button={{ ...plain, text: 'Delete user', intent: 'danger' }}
        title="Delete user"
        action="Delete"
        mutation={remove}
      >
        {who} will lose all access. Their audit entries, rules and API keys stay.
      </ConfirmButton>
      {inviting && <InviteDialog again={user} onClose={() => setInviting(false)} />}
    </div>
  );
}
