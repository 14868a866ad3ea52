import { Checkbox, FormGroup } from '@blueprintjs/core';
import { routes } from '@guardianx/contracts';
import { useId, useState } from 'react';
import { Link } from 'react-router-dom';
import { useSubmit } from '../../api/queries';
import { useForm } from '../../ui/form';
import { toast } from '../../ui/toast';
import { EmailField, NameFields, NewPasswordField, SubmitButton } from './fields';
import { MailNotice } from './mail-notice';

export function SignUpForm({ autoFocus }: { autoFocus: boolean }) {
  const [acceptTerms, setAcceptTerms] = useState(false);
  const problemId = useId();
  const signUp = useSubmit(routes.signUp, { onError: (error) => toast.error(error.message) });
  const { form, field } = useForm(routes.signUp.body, signUp.mutate, { acceptTerms });
  const terms = field('acceptTerms');

  if (signUp.data) {
    return (
      <MailNotice title={signUp.data.message}>
        It works for 24 hours. After that step, an administrator approves your account.
      </MailNotice>
    );
  }
  return (
    <form {...form}>
      <NameFields first={field('firstName')} last={field('lastName')} autoFocus={autoFocus} />
      <EmailField {...field('email')} label="Email Address" />
      <NewPasswordField {...field('password')} label="Password" size="large" />
      <FormGroup
        className="auth-terms"
        intent={terms.problem ? 'danger' : 'none'}
        helperText={terms.problem && <span id={problemId}>{terms.problem}</span>}
      >
        <Checkbox
          name={terms.name}
          checked={acceptTerms}
          aria-invalid={terms.problem !== undefined}
          aria-describedby={terms.problem && problemId}
          onChange={({ target }) => {
            setAcceptTerms(target.checked);
            terms.onChange();
          }}
        >
          I accept the{' '}
          <Link to="/terms" target="_blank">
            Terms of Service
          </Link>{' '}
          and the{' '}
          <Link to="/privacy" target="_blank">
            Privacy Policy
          </Link>
        </Checkbox>
      </FormGroup>
      <SubmitButton text="Create Account" busyText="Creating account..." busy={signUp.isPending} />
    </form>
  );
}
