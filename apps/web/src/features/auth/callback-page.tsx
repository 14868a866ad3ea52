import { Button } from '@blueprintjs/core';
import { providerProblems, secondStepSchema, type SecondStep } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { useNavigate } from 'react-router-dom';
import { refreshSession, signedIn, startSession } from '../../api/session';
import { ErrorPanel, Loading } from '../../ui/states';
import { toast } from '../../ui/toast';
import { AuthLayout, greet } from './auth-layout';
import { closeWindow, localPath } from './providers';
import { SecondStepForm } from './second-step';
import { useFragment } from './use-fragment';

const problems = new Map<string, string>(Object.entries(providerProblems));

function secondStepIn(text: string | null): SecondStep | undefined {
  try {
    return secondStepSchema.parse(JSON.parse(text ?? ''));
  } catch {
    return undefined;
  }
}

/** Where a provider's visitor lands. Anyone can write such a link, so none of it is trusted. */
export default function CallbackPage() {
  const told = useFragment();
  const navigate = useNavigate();
  const next = localPath(told.get('next'));
  const [problem, linked, mfa] = [
    told.get('error'),
    told.get('linked'),
    secondStepIn(told.get('mfa')),
  ];

  function leave(): void {
    if (next !== closeWindow) void navigate(next, { replace: true });
    else window.close();
  }

  function arrive(): void {
    const user = signedIn()?.user;
    if (user?.identities.some(({ provider }) => provider === linked))
      toast.success('Provider linked');
    else if (user) greet(user);
    leave();
  }

  // The server has set the cookie, and the page has yet to exchange it.
  const exchange = useMutation({ mutationFn: refreshSession, onSuccess: arrive });
  const begin = useEffectEvent(() => {
    if (problem === null && !mfa) exchange.mutate();
  });
  useEffect(() => begin(), []);

  const error =
    problem === null
      ? exchange.error
      : new Error(problems.get(problem) ?? providerProblems.refused);
  if (error) {
    return (
      <AuthLayout heading="That did not work">
        <ErrorPanel title="The sign-on was not completed" error={error} />
        <Button intent="primary" size="large" text="Go back" autoFocus onClick={leave} />
      </AuthLayout>
    );
  }
  if (mfa) {
    return (
      <AuthLayout heading="Two-step verification">
        <SecondStepForm
          mfa={mfa}
          onBack={leave}
          onSignedIn={(session) => {
            startSession(session);
            arrive();
          }}
        />
      </AuthLayout>
    );
  }
  // A browser may refuse to close a window that has been to another site.
  if (exchange.isSuccess && next === closeWindow)
    return <AuthLayout heading="Done">You can close this window.</AuthLayout>;
  return <Loading text="Signing in..." />;
}
