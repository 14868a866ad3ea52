import { routes } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useSubmit } from '../../../api/queries';
import { useForm } from '../../../ui/form';
import { NewPasswordField, SubmitButton } from '../fields';
import { LinkOutcome, LinkPage } from './link-page';

export default function ResetPage() {
  return <LinkPage heading="Choose a new password" Form={ResetForm} />;
}

function ResetForm({ token }: { token: string }) {
  const reset = useSubmit(routes.resetPassword);
  const { form, field } = useForm(routes.resetPassword.body, reset.mutate, { token });
  return (
    <LinkOutcome
      mutation={reset}
      success="Your password is changed, and all your sessions have ended."
      failure="The password was not changed"
      ifSpent={<Link to="/auth/forgot-password">Ask for a new link</Link>}
    >
      <form {...form}>
        <NewPasswordField {...field('password')} label="New password" size="large" autoFocus />
        <SubmitButton text="Set password" busyText="Saving..." busy={reset.isPending} />
      </form>
    </LinkOutcome>
  );
}
