import { routes } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useSubmit } from '../../api/queries';
import { useForm } from '../../ui/form';
import { ErrorPanel } from '../../ui/states';
import { AuthLayout } from './auth-layout';
import { EmailField, SubmitButton } from './fields';
import { MailNotice } from './mail-notice';

export default function ForgotPasswordPage() {
  const ask = useSubmit(routes.forgotPassword);
  const { form, field } = useForm(routes.forgotPassword.body, ask.mutate);
  return (
    <AuthLayout heading="Reset your password">
      {ask.error && <ErrorPanel title="No link was sent" error={ask.error} />}
      {ask.data ? (
        <MailNotice title={ask.data.message}>It works for 30 minutes.</MailNotice>
      ) : (
        <form {...form}>
          <EmailField
            {...field('email')}
            label="Email"
            hint="We will send a link to choose a new password."
            autoFocus
          />
          <SubmitButton text="Send reset link" busyText="Sending..." busy={ask.isPending} />
        </form>
      )}
      <Link to="/auth">Back to sign-in</Link>
    </AuthLayout>
  );
}
