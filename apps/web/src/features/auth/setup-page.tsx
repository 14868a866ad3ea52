import { routes } from '@guardianx/contracts';
import { Link, Navigate } from 'react-router-dom';
import { queryClient, routeKey, useRoute, useSubmit } from '../../api/queries';
import { useUser } from '../../api/session';
import { useForm } from '../../ui/form';
import { ErrorPanel, Loading } from '../../ui/states';
import { AuthLayout, welcome } from './auth-layout';
import { EmailField, NameFields, NewPasswordField, SubmitButton } from './fields';
import { SetupNotice } from './setup-notice';
import { useFragment } from './use-fragment';

export default function SetupPage() {
  const token = useFragment().get('token');
  const user = useUser();
  const setup = useRoute(routes.getSetup);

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
  const create = useSubmit(routes.completeSetup, {
    onSuccess(signedIn) {
      welcome(signedIn);
      queryClient.setQueryData(routeKey(routes.getSetup), { required: false });
    },
  });
  const { form, field } = useForm(routes.completeSetup.body, create.mutate, {
    token,
    useCookie: true,
  });

  return (
    <>
      {create.error && <ErrorPanel title="The account was not created" error={create.error} />}
      <form {...form}>
        <NameFields first={field('firstName')} last={field('lastName')} />
        <EmailField {...field('email')} label="Email Address" />
        <NewPasswordField {...field('password')} label="Password" size="large" />
        <SubmitButton
          text="Create Account"
          busyText="Creating account..."
          busy={create.isPending}
        />
      </form>
    </>
  );
}
