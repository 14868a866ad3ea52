import { Button } from '@blueprintjs/core';
import { routes, type SecondStep, type Session } from '@guardianx/contracts';
import { useState } from 'react';
import { hasStatus } from '../../api/http';
import { useSubmit } from '../../api/queries';
import { SelectField, useForm } from '../../ui/form';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { factorName } from './factor-name';
import { CodeField, SubmitButton } from './fields';

interface SecondStepProps {
  mfa: SecondStep;
  onSignedIn: (session: Session) => void;
  /** To the first step. */
  onBack: () => void;
}

const recovery = 'recovery';

export function SecondStepForm(props: SecondStepProps) {
  const { factors } = props.mfa;
  // An app comes first, since a text costs money.
  const usual = factors.find(({ factor_type }) => factor_type === 'totp') ?? factors[0];
  const [method, setMethod] = useState(usual?.id ?? recovery);
  const [isChosen, setChosen] = useState(false);
  const options = [
    ...factors.map((factor) => ({ value: factor.id, label: factorName(factor) })),
    { value: recovery, label: 'Recovery code' },
  ];
  return (
    <div>
      <SelectField
        label="Verify with"
        large
        options={options}
        value={method}
        onValueChange={(value) => {
          setMethod(value);
          setChosen(true);
        }}
      />
      {/* Arrow keys change a select at each press, so the focus must not leave it. */}
      <CodeForm key={method} {...props} method={method} autoFocus={!isChosen} />
    </div>
  );
}

function CodeForm(props: SecondStepProps & { method: string; autoFocus: boolean }) {
  const { mfa, method, autoFocus, onSignedIn, onBack } = props;
  const factor = mfa.factors.find(({ id }) => id === method);
  const onError = (error: Error) => {
    if (!hasStatus(error, 410)) return;
    toast.error(error.message);
    onBack();
  };
  const [challengeId, setChallengeId] = useState<string>();
  const text = useSubmit(routes.challengeSignIn, {
    onSuccess: ({ id }) => setChallengeId(id),
    onError,
  });
  const verify = useSubmit(routes.verifySignIn, { onSuccess: onSignedIn, onError });
  const { form, field } = useForm(routes.verifySignIn.body, verify.mutate, {
    mfa_token: mfa.token,
    factor_id: factor?.id,
    challenge_id: challengeId,
    useCookie: true,
  });

  const isPhone = factor?.factor_type === 'phone';
  const mustSend = isPhone && challengeId === undefined;
  const sendText = () => text.mutate({ mfa_token: mfa.token, factor_id: method });
  const codeField = factor ? (
    <CodeField
      {...field('code')}
      label="Code"
      hint={
        isPhone
          ? 'We have sent it by text. It works for 5 minutes.'
          : 'The six digits that your app shows.'
      }
      autoFocus={autoFocus || isPhone}
    />
  ) : (
    <CodeField
      {...field('code')}
      label="Code"
      hint="One of the codes that you saved. Each works once."
      autoComplete="off"
      inputMode="text"
      autoFocus={autoFocus}
    />
  );

  return (
    <form {...form} className="stack form-dialog">
      {text.error && <ErrorPanel title="No code was sent" error={text.error} />}
      {verify.error && <ErrorPanel title="You are not signed in" error={verify.error} />}
      {mustSend ? (
        <Button
          intent="primary"
          size="large"
          text="Send code"
          autoFocus={autoFocus}
          loading={text.isPending}
          onClick={sendText}
        />
      ) : (
        <>
          {codeField}
          <SubmitButton text="Verify" busyText="Verifying..." busy={verify.isPending} />
        </>
      )}
      <div className="row">
        <Button variant="minimal" text="Back" onClick={onBack} />
        {isPhone && !mustSend && (
          <Button
            className="push"
            variant="minimal"
            text="Send a new code"
            loading={text.isPending}
            onClick={sendText}
          />
        )}
      </div>
    </form>
  );
}
