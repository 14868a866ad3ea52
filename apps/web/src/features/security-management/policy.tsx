import { Button, Switch } from '@blueprintjs/core';
import { routes, type SecurityPolicy } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { call } from '../../api/call';
import { refetchUnder, securityFreshness, useRoute } from '../../api/queries';
import { useUser } from '../../api/session';
import { ConfirmButton } from '../../ui/confirm-button';
import { ErrorPanel, Loading } from '../../ui/states';
import { toast } from '../../ui/toast';
import './policy.css';

export function Policy() {
  const { data, error, refetch } = useRoute(routes.getSecurityPolicy, {}, securityFreshness);
  if (error)
    return <ErrorPanel title="Failed to load the policy" error={error} onRetry={refetch} />;
  if (!data) return <Loading />;

  return (
    <section className="panel" aria-label="Policy">
      <div className="panel-bar">
        <h2>Policy</h2>
        <p className="muted">
          It holds for every account. IP restrictions are in{' '}
          <Link to="/security-settings?tab=ip">Security Settings</Link>.
        </p>
      </div>
      <Switches policy={data} />
      <Lockouts />
      <SigningKey />
    </section>
  );
}

function Setting(props: { title: string; control: ReactNode; children: ReactNode }) {
  return (
    <div className="policy-setting">
      <div>
        <h3>{props.title}</h3>
        <p className="muted">{props.children}</p>
      </div>
      <div className="row">{props.control}</div>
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
  const setting = (name: keyof SecurityPolicy, title: string) => ({
    title,
    control: (
      <Switch
        aria-label={title}
        checked={policy[name]}
        onChange={({ target }) => update.mutate({ [name]: target.checked })}
      />
    ),
  });

  return (
    <>
      <Setting {...setting('requireMfa', 'Require a second factor')}>
        Whoever has none sees nothing until they set one up.
        {!hasFactor && ' That includes you.'}
      </Setting>
      <Setting {...setting('allowSignUp', 'Allow sign-up')}>
        A new account sees nothing until it is approved. With this off, accounts are by invitation.
      </Setting>
    </>
  );
}

function Lockouts() {
  const clear = useMutation({
    mutationFn: () => call(routes.clearLockouts),
    onSuccess: () => toast.success('Lockouts cleared'),
    onError: (error) => toast.error('Failed to clear lockouts', error),
  });
  const control = (
    <Button text="Clear lockouts" loading={clear.isPending} onClick={() => clear.mutate()} />
  );
  return (
    <Setting title="Lockouts" control={control}>
      Too many wrong passwords or codes make an account or an address wait. Clearing lets all try
      again now.
    </Setting>
  );
}

function SigningKey() {
  const replace = useMutation({
    mutationFn: () => call(routes.rotateSigningKey, { body: { retireNow: true } }),
    onSuccess: () => toast.success('Signing key replaced'),
    onError: (error) => toast.error('Failed to replace the signing key', error),
  });
  const control = (
    <ConfirmButton
      button={{ text: 'Replace key', variant: 'solid', size: 'medium' }}
      title="Replace the signing key"
      action="Replace"
      mutation={replace}
    >
      Every access token will be refused. Open pages get a new one by themselves, and API keys are
      not affected.
    </ConfirmButton>
  );
  return (
    <Setting title="Signing key" control={control}>
      It signs access tokens, and changes every 30 days. Replace it now if it may have leaked.
    </Setting>
  );
}
