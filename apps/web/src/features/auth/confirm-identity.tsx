import { Dialog, DialogBody } from '@blueprintjs/core';
import { routes, type User } from '@guardianx/contracts';
import { identityQuestion, type IdentityQuestion } from '../../api/reauthentication';
import { startSession, useUser } from '../../api/session';
import { useForm } from '../../ui/form';
import { useStore } from '../../ui/store';
import { useFocusReturn } from '../../ui/use-focus-return';
import './auth.css';
import { PasswordField, SubmitButton } from './fields';
import { closeWindow, ProviderButtons, signOnUrl, useSignInOptions } from './providers';
import { SecondStepForm } from './second-step';
import { usePasswordSignIn } from './use-password-sign-in';

/** Opens when the server wants a recent sign-in. The action that was refused then goes on. */
export function ConfirmIdentity() {
  const question = useStore(identityQuestion);
  const user = useUser();
  return question && user && <IdentityDialog user={user} {...question} />;
}

function IdentityDialog({ user, rememberMe, cancel }: IdentityQuestion & { user: User }) {
  useFocusReturn();
  const { signIn, mfa, startAgain } = usePasswordSignIn(startSession);
  const { form, field } = useForm(routes.login.body, signIn.mutate, {
    rememberMe,
    useCookie: true,
  });
  const linked = useSignInOptions().data?.providers.filter(
    ({ id, configured }) => configured && user.identities.some(({ provider }) => provider === id),
  );

  const firstStep = (
    <>
      {user.has_password && (
        <form {...form}>
          <input hidden readOnly name="email" autoComplete="username" value={user.email} />
          <PasswordField {...field('password')} label="Password" size="large" autoFocus />
          <SubmitButton text="Confirm" busyText="Confirming..." busy={signIn.isPending} />
        </form>
      )}
      <ProviderButtons
        heading={user.has_password ? 'Or continue with' : undefined}
        providers={linked ?? []}
        // In a window of its own, so that this page and its waiting action stay.
        onChoose={(id) =>
          window.open(signOnUrl(id, closeWindow, rememberMe), 'sign-on', 'width=520,height=720')
        }
      />
    </>
  );

  return (
    <Dialog
      isOpen
      title="Confirm it is you"
      style={{ width: 400 }}
      canOutsideClickClose={false}
      onClose={cancel}
    >
      <DialogBody className="stack">
        <p>
          This change needs a recent sign-in as <strong>{user.email}</strong>.
        </p>
        {mfa ? (
          <SecondStepForm mfa={mfa} onSignedIn={startSession} onBack={startAgain} />
        ) : (
          firstStep
        )}
      </DialogBody>
    </Dialog>
  );
}
