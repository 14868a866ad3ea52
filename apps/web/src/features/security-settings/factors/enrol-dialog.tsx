import { Button } from '@blueprintjs/core';
import { routes, type Body, type Factor, type Reply } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../../api/call';
import { CodeBlock } from '../../../ui/code-block';
import { Field, useForm } from '../../../ui/form';
import { FormDialog } from '../../../ui/form-dialog';
import { ErrorPanel } from '../../../ui/states';
import { useFocusReturn } from '../../../ui/use-focus-return';
import { CodeField } from '../../auth/fields';
import { accountChanged } from '../account-changed';

interface EnrolDialogProps {
  type: Factor['factor_type'];
  /** A first factor brings recovery codes. */
  onClose: (recoveryCodes?: string[]) => void;
}

type Enrolment = Reply<typeof routes.enrolFactor> & { challengeId?: string };

const failure = 'Failed to set up MFA';
const titles = { totp: 'Add authenticator app', phone: 'Add phone' };

const [appSchema, phoneSchema] = routes.enrolFactor.body.options;
/** An empty input is left out of a form's values, and this gives it the route's own message. */
const schemas = {
  totp: appSchema,
  phone: phoneSchema.extend({ phone: phoneSchema.shape.phone.prefault('') }),
};

const sendText = async (id: string) =>
  (await call(routes.challengeFactor, { params: { id }, body: {} })).id;

async function enrol(body: Body<typeof routes.enrolFactor>): Promise<Enrolment> {
  const factor = await call(routes.enrolFactor, { body });
  return factor.totp ? factor : { ...factor, challengeId: await sendText(factor.id) };
}

/** First the factor is described, and then proved with a code. */
export function EnrolDialog({ type, onClose }: EnrolDialogProps) {
  useFocusReturn();
  const begin = useMutation({ mutationFn: enrol, gcTime: 0 });
  const { form, field } = useForm(schemas[type], begin.mutate, { factor_type: type });
  if (begin.data) return <ProofDialog enrolment={begin.data} onClose={onClose} />;

  return (
    <FormDialog
      title={titles[type]}
      form={form}
      onClose={() => onClose()}
      actions={
        <Button
          type="submit"
          intent="primary"
          text={type === 'totp' ? 'Continue' : 'Send code'}
          loading={begin.isPending}
        />
      }
    >
      {begin.error && <ErrorPanel title={failure} error={begin.error} />}
      {type === 'phone' && (
        <Field
          {...field('phone')}
          label="Phone number"
          hint="With its country code. Codes come by text."
          type="tel"
          autoComplete="tel"
          autoFocus
        />
      )}
      <Field
        {...field('friendly_name')}
        label="Name"
        hint="Optional. It tells your factors apart."
        autoComplete="off"
        maxLength={100}
        autoFocus={type === 'totp'}
      />
    </FormDialog>
  );
}

function ProofDialog({
  enrolment,
  onClose,
}: { enrolment: Enrolment } & Pick<EnrolDialogProps, 'onClose'>) {
  const { id, factor_type: type, totp, phone, challengeId } = enrolment;
  const resend = useMutation({ mutationFn: () => sendText(id) });
  const verify = useMutation({
    mutationFn: (body: Body<typeof routes.verifyFactor>) =>
      call(routes.verifyFactor, { params: { id }, body }),
    async onSuccess({ recovery_codes }) {
      onClose(recovery_codes);
      await accountChanged('MFA method configured');
    },
    gcTime: 0,
  });
  const { form, field } = useForm(routes.verifyFactor.body, verify.mutate, {
    challenge_id: resend.data ?? challengeId,
  });
  const error = resend.error ?? verify.error;

  return (
    <FormDialog
      title={titles[type]}
      form={form}
      onClose={() => onClose()}
      actions={
        <>
          {!totp && (
            <Button
              text="Send a new code"
              loading={resend.isPending}
              onClick={() => resend.mutate()}
            />
          )}
          <Button type="submit" intent="primary" text="Verify" loading={verify.isPending} />
        </>
      }
    >
      {totp ? (
        <>
          <p>Scan this with your authenticator app, or type the key into it.</p>
          <img className="qr-code" src={totp.qr_code} alt="QR code of the key" />
          <CodeBlock label="key" text={totp.secret} />
        </>
      ) : (
        <p>We have sent a code to {phone}. It works for 5 minutes.</p>
      )}
      {error && <ErrorPanel title={failure} error={error} />}
      <CodeField
        {...field('code')}
        label="Code"
        hint={totp && 'The six digits that the app then shows.'}
      />
    </FormDialog>
  );
}
