import { Button, Checkbox } from '@blueprintjs/core';
import { routes, type Body } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { Navigate, useLocation } from 'react-router-dom';
import { call } from '../../api/call';
import { useRoute } from '../../api/queries';
import { session } from '../../api/session';
import { Field, useForm } from '../../ui/form';
import { Loading } from '../../ui/states';
import { useStore } from '../../ui/store';
import { toast } from '../../ui/toast';
import { AuthLayout, welcome } from './auth-layout';
import type { SignInState } from './guards';
import { SetupNotice } from './setup-notice';

export default function SignInPage() {
  const { status } = useStore(session);
  const sent = useLocation().state as SignInState | null;
  const setup = useRoute(routes.getSetup);

  if (status === 'checking') return <Loading />;
  if (status === 'signed-in') return <Navigate to={sent?.returnTo ?? '/dashboard'} replace />;
  return (
    <AuthLayout heading="Welcome back">
      {setup.data?.required && <SetupNotice />}
      <SignInForm />
    </AuthLayout>
  );
}

function SignInForm() {
  const [rememberMe, setRememberMe] = useState(false);
  const signIn = useMutation({
    mutationFn: (body: Body<typeof routes.login>) => call(routes.login, { body }),
    onSuccess: welcome,
    onError: (error) => toast.error(error.message),
    // The mutation's variables hold the password.
    gcTime: 0,
  });
  const { form, field } = useForm(routes.login.body, signIn.mutate, {
    rememberMe,
    useCookie: true,
  });

  return (
    <form {...form}>
      <Field
        {...field('email')}
        label="Email"
        type="email"
        autoComplete="username"
        size="large"
        autoFocus
      />
      <Field
        {...field('password')}
        label="Password"
        type="password"
        autoComplete="current-password"
        size="large"
      />
      <Checkbox
        label="Remember me"
        checked={rememberMe}
        onChange={(event) => setRememberMe(event.target.checked)}
      />
      <Button
        type="submit"
        intent="primary"
        size="large"
        fill
        disabled={signIn.isPending}
        text={signIn.isPending ? 'Signing in...' : 'Sign in'}
      />
    </form>
  );
}
