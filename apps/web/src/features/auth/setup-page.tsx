import { Button } from '@blueprintjs/core';
import { routes, type Body } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { Link, Navigate, useLocation } from 'react-router-dom';
import { call } from '../../api/call';
import { queryClient, routeKey, useRoute } from '../../api/queries';
import { useUser } from '../../api/session';
import { Field, useForm } from '../../ui/form';
import { ErrorPanel, Loading } from '../../ui/states';
import { AuthLayout, welcome } from './auth-layout';
import { SetupNotice } from './setup-notice';

export default function SetupPage() {
  const location = useLocation();
  const user = useUser();
  const setup = useRoute(routes.getSetup);

  // The token moves from the address bar to the history entry's state, which outlasts a reload.
  const linked = new URLSearchParams(location.hash.slice(1)).get('token');
  if (linked) return <Navigate to="/setup" replace state={{ token: linked }} />;
  const token = (location.state as { token: string } | null)?.token;

  if (user) return <Navigate to="/dashboard" replace />;
  if (setup.isPending) return <Loading />;
  if (!setup.data) {
    return (
      <AuthLayout heading="Set up GuardianX">
        <ErrorPanel title="Could not begin" error={setup.error} onRetry={setup.refetch} />
      </AuthLayout>
    );
  }
  if (!setup.data.required) {
    return (
      <AuthLayout heading="GuardianX is already set up">
        <p className="muted">The set-up link works once, and the first administrator exists.</p>
        <Link to="/auth">Go to sign-in</Link>
      </AuthLayout>
    );
  }
  return (
    <AuthLayout heading="Create the first administrator">
      {token ? <SetupForm token={token} /> : <SetupNotice />}
    </AuthLayout>
  );
}

function SetupForm({ token }: { token: string }) {
  const create = useMutation({
    mutationFn: (body: Body<typeof routes.completeSetup>) => call(routes.completeSetup, { body }),
    onSuccess(signedIn) {
      welcome(signedIn);
      queryClient.setQueryData(routeKey(routes.getSetup), { required: false });
    },
    // The mutation's variables hold the password.
    gcTime: 0,
  });
  const { form, field } = useForm(routes.completeSetup.body, create.mutate, {
    token,
    useCookie: true,
  });

  return (
    <>
      {create.error && <ErrorPanel title="The account was not created" error={create.error} />}
      <form {...form}>
        <div className="auth-names">
          <Field
            {...field('firstName')}
            label="First Name"
            autoComplete="given-name"
            size="large"
            autoFocus
          />
          <Field {...field('lastName')} label="Last Name" autoComplete="family-name" size="large" />
        </div>
        <Field
          {...field('email')}
          label="Email Address"
          type="email"
          autoComplete="username"
          size="large"
        />
        <Field
          {...field('password')}
          label="Password"
          hint="At least 8 characters."
          type="password"
          autoComplete="new-password"
          size="large"
        />
        <Button
          type="submit"
          intent="primary"
          size="large"
          fill
          disabled={create.isPending}
          text={create.isPending ? 'Creating account...' : 'Create Account'}
        />
      </form>
    </>
  );
}
