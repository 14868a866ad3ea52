import { routes } from '@guardianx/contracts';
import { useSubmit } from '../../../api/queries';
import { useForm } from '../../../ui/form';
import { NameFields, NewPasswordField, SubmitButton } from '../fields';
import { LinkOutcome, LinkPage } from './link-page';

export default function InvitationPage() {
  return <LinkPage heading="Accept your invitation" Form={InvitationForm} />;
}

function InvitationForm({ token }: { token: string }) {
  const accept = useSubmit(routes.acceptInvitation);
  const { form, field } = useForm(routes.acceptInvitation.body, accept.mutate, { token });
  return (
    <LinkOutcome
      mutation={accept}
      success="Your account is ready. Sign in with the address that was invited."
      failure="The account was not created"
      ifSpent="If you cannot sign in, ask an administrator to invite you again."
    >
      <form {...form}>
        <NameFields first={field('firstName')} last={field('lastName')} />
        <NewPasswordField {...field('password')} label="Password" size="large" />
        <SubmitButton
          text="Create Account"
          busyText="Creating account..."
          busy={accept.isPending}
        />
      </form>
    </LinkOutcome>
  );
}
