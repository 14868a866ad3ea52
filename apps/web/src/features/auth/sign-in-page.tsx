import { Checkbox } from '@blueprintjs/core';
import { routes } from '@guardianx/contracts';
import { useState } from 'react';
import { Link, Navigate, useLocation } from 'react-router-dom';
import { useRoute } from '../../api/queries';
import { session } from '../../api/session';
import { useForm } from '../../ui/form';
import { Loading, Notice } from '../../ui/states';
import { useStore } from '../../ui/store';
import { TabView } from '../../ui/tab-view';
import { useUrlState } from '../../ui/url-state';
import { AuthLayout, welcome } from './auth-layout';
import { EmailField, PasswordField, SubmitButton } from './fields';
import type { SignInState } from './guards';
import { ProviderButtons, signOnUrl, useSignInOptions } from './providers';
import { SecondStepForm } from './second-step';
import { SetupNotice } from './setup-notice';
import { SignUpForm } from './sign-up-form';
import { usePasswordSignIn } from './use-password-sign-in';

const tabs = [
  { id: 'login', title: 'Login' },
  { id: 'signup', title: 'Sign Up' },
] as const;

const texts = {
  login: { heading: 'Welcome back', providers: 'Or continue with', footer: undefined },
  signup: {
    heading: 'Create your account',
    providers: 'Or sign up with',
    footer: 'Your data is securely encrypted',
  },
};

export default function SignInPage() {
  const state = useStore(session);
  const sent = useLocation().state as SignInState | null;
  const url = useUrlState();
  const setup = useRoute(routes.getSetup);
  const options = useSignInOptions().data;
  const [rememberMe, setRememberMe] = useState(false);
  // Someone who came by the tabs is still using them.
  const [autoFocus, setAutoFocus] = useState(true);
  const { signIn, mfa, startAgain } = usePasswordSignIn(welcome);
  const { form, field } = useForm(routes.login.body, signIn.mutate, {
    rememberMe,
    useCookie: true,
  });

  if (state.status === 'checking') return <Loading />;
  if (state.status === 'signed-in') return <Navigate to={sent?.returnTo ?? '/dashboard'} replace />;
  if (mfa) {
    return (
      <AuthLayout heading="Two-step verification">
        <SecondStepForm mfa={mfa} onSignedIn={welcome} onBack={startAgain} />
      </AuthLayout>
    );
  }

  const tab = url.oneOf('tab', ['signup']) ?? 'login';
  const select = (id: typeof tab) => {
    setAutoFocus(false);
    url.set({ tab: id === 'signup' ? id : undefined }, { state: sent, replace: true });
  };
  const isClosed = tab === 'signup' && options?.signUp === false;

  return (
    <AuthLayout
      heading={texts[tab].heading}
      footer={texts[tab].footer}
      frame={(content) => (
        <TabView tabs={tabs} selected={tab} onSelect={select}>
          {content}
        </TabView>
      )}
    >
      {setup.data?.required && <SetupNotice />}
      {tab === 'login' && (
        <>
          {state.status === 'signed-out' && state.reason && (
            <Notice tone="warning" title={state.reason} />
          )}
          <form {...form}>
            <EmailField {...field('email')} label="Email" autoFocus={autoFocus} />
            <PasswordField {...field('password')} label="Password" size="large" />
            <div className="row auth-options">
              <Checkbox
                label="Remember me"
                checked={rememberMe}
                onChange={({ target }) => setRememberMe(target.checked)}
              />
              <Link to="/auth/forgot-password">Forgot password?</Link>
            </div>
            <SubmitButton text="Sign in" busyText="Signing in..." busy={signIn.isPending} />
          </form>
        </>
      )}
      {tab === 'signup' && !isClosed && <SignUpForm autoFocus={autoFocus} />}
      {isClosed ? (
        <Notice tone="info" title="New accounts are by invitation.">
          Ask an administrator.
        </Notice>
      ) : (
        <ProviderButtons
          heading={texts[tab].providers}
          providers={options?.providers ?? []}
          onChoose={(id) => location.assign(signOnUrl(id, sent?.returnTo, rememberMe))}
        />
      )}
    </AuthLayout>
  );
}
