import { routes } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { useSubmit } from '../../../api/queries';
import { useForm } from '../../../ui/form';
import { SubmitButton } from '../fields';
import { LinkOutcome, LinkPage } from './link-page';

export default function ConfirmPage() {
  return <LinkPage heading="Confirm your email address" Form={ConfirmForm} />;
}

function ConfirmForm({ token }: { token: string }) {
  const confirm = useSubmit(routes.confirmEmail);
  const { form } = useForm(routes.confirmEmail.body, confirm.mutate, { token });
  return (
    <LinkOutcome
      mutation={confirm}
      success="Your email address is confirmed."
      failure="Nothing was confirmed"
      ifSpent={
        <>
          If you cannot sign in, <Link to="/auth?tab=signup">sign up again</Link> for a new link.
        </>
      }
    >
      <p className="muted">Go on only if it was you who signed up to GuardianX.</p>
      <form {...form}>
        <SubmitButton
          text="Confirm email address"
          busyText="Confirming..."
          busy={confirm.isPending}
        />
      </form>
    </LinkOutcome>
  );
}
