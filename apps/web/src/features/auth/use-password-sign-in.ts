import { routes, type SecondStep, type Session } from '@guardianx/contracts';
import { useState } from 'react';
import { ApiError } from '../../api/http';
import { useSubmit } from '../../api/queries';
import { toast } from '../../ui/toast';

/** The first step of a sign-in. `mfa` is set once the password was right and a code must follow. */
export function usePasswordSignIn(onSignedIn: (session: Session) => void) {
  const [mfa, setMfa] = useState<SecondStep>();
  const signIn = useSubmit(routes.login, {
    onSuccess: onSignedIn,
    onError(error) {
      const next = error instanceof ApiError ? error.details.mfa : undefined;
      if (next) setMfa(next);
      else toast.error(error.message);
    },
  });
  return { signIn, mfa, startAgain: () => setMfa(undefined) };
}
