import { Button, Switch } from '@blueprintjs/core';
import { KeyIcon, MobilePhoneIcon, NewPersonIcon, UnlockIcon } from '@blueprintjs/icons';
import { routes, type SecurityPolicy } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { Link } from 'react-router-dom';
import { call } from '../../api/call';
import { refetchUnder, securityFreshness, useRoute } from '../../api/queries';
import { useUser } from '../../api/session';
import { ConfirmButton } from '../../ui/confirm-button';
import { Item, Section } from '../../ui/section';
import { ErrorPanel, Loading } from '../../ui/states';
import { toast } from '../../ui/toast';

export function Policy() {
  const { data, error, refetch } = useRoute(routes.getSecurityPolicy, {}, securityFreshness);
  if (error)
    return <ErrorPanel title="Failed to load the policy" error={error} onRetry={refetch} />;
  if (!data) return <Loading />;

  return (
    <div className="narrow-page">
      <Section
        title="For every account"
        actions={<Link to="/security-settings?tab=ip">IP restrictions</Link>}
      >
        <ul className="items">
          <Switches policy={data} />
          <Lockouts />
          <SigningKey />
        </ul>
      </Section>
    </div>
  );
}

function Switches({ policy }: { policy: SecurityPolicy }) {
  const hasFactor = useUser()?.factors.some(({ status }) => status === 'verified');
  const update = useMutation({
    mutationFn: (body: Partial<SecurityPolicy>) => call(routes.updateSecurityPolicy, { body }),
    async onSuccess() {
      await Promise.all([refetchUnder(routes.getSecurityPolicy), refetchUnder(routes.listUsers)]);
      toast.success('Policy updated');
    },
    onError: (error) => toast.error('Failed to update the policy', error),
  });
  const setting = (key: keyof SecurityPolicy, name: string) => ({
    name,
    children: (
      <Switch
        aria-label={name}
        checked={policy[key]}
        onChange={({ target }) => update.mutate({ [key]: target.checked })}
      />
    ),
  });

  return (
    <>
      <Item
        icon={<MobilePhoneIcon />}
        note={`Whoever has none sees nothing until they set one up${hasFactor ? '' : ', you too'}.`}
        {...setting('requireMfa', 'Require a second factor')}
      />
      <Item
        icon={<NewPersonIcon />}
        note="A new account sees nothing until it is approved. With this off, accounts are by invitation."
        {...setting('allowSignUp', 'Allow sign-up')}
      />
    </>
  );
}

function Lockouts() {
  const clear = useMutation({
    mutationFn: () => call(routes.clearLockouts),
    onSuccess: () => toast.success('Lockouts cleared'),
    onError: (error) => toast.error('Failed to clear lockouts', error),
  });
  return (
    <Item
      icon={<UnlockIcon />}
      name="Lockouts"
      note="Too many wrong passwords or codes make an account or an address wait."
    >
      <Button text="Clear lockouts" loading={clear.isPending} onClick={() => clear.mutate()} />
    </Item>
  );
}

function SigningKey() {
  const replace = useMutation({
    mutationFn: () => call(routes.rotateSigningKey, { body: { retireNow: true } }),
    onSuccess: () => toast.success('Signing key replaced'),
    onError: (error) => toast.error('Failed to replace the signing key', error),
  });
  return (
    <Item
      icon={<KeyIcon />}
      name="Signing key"
      note="It signs access tokens, and changes every 30 days. Replace it now if it may have leaked."
    >
      <ConfirmButton
        button={{ text: 'Replace key', variant: 'solid', size: 'medium' }}
        title="Replace the signing key"
        action="Replace"
        mutation={replace}
      >
        Every access token will be refused. Open pages get a new one by themselves, and API keys are
        not affected.
      </ConfirmButton>
    </Item>
  );
}
