import { Button } from '@blueprintjs/core';
import { routes, type User } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { useSubmit } from '../../api/queries';
import { ConfirmButton } from '../../ui/confirm-button';
import { Item, Section } from '../../ui/section';
import { ErrorPanel } from '../../ui/states';
import { toast } from '../../ui/toast';
import { providerIcons, useSignInOptions, type Provider } from '../auth/providers';
import { accountChanged } from './account-changed';

type Identity = User['identities'][number];

export function LinkedProviders({ user }: { user: User }) {
  const { data, error, refetch } = useSignInOptions();
  const providers = data?.providers ?? [];
  const usable = user.identities.filter(({ provider }) =>
    providers.some(({ id, configured }) => id === provider && configured),
  );
  const lastWayIn = !user.has_password && usable.length === 1 ? usable[0] : undefined;

  return (
    <Section title="Sign-in providers">
      {error && <ErrorPanel title="Failed to load the providers" error={error} onRetry={refetch} />}
      <ul className="items">
        {providers.flatMap((provider) => {
          const linked = user.identities.filter((identity) => identity.provider === provider.id);
          if (linked.length === 0) return [<Unlinked key={provider.id} {...provider} />];
          return linked.map((identity) => (
            <Linked
              key={identity.identity_id}
              name={provider.name}
              identity={identity}
              isLast={identity === lastWayIn}
            />
          ));
        })}
      </ul>
    </Section>
  );
}

function Unlinked({ id, name, configured }: Provider) {
  const link = useSubmit(routes.linkIdentity, {
    onSuccess: ({ url }) => location.assign(url),
    onError: (error) => toast.error('Failed to link the provider', error),
  });
  return (
    <Item icon={providerIcons[id]} name={name} note={configured ? 'Not linked' : 'Not set up here'}>
      {configured && (
        <Button
          text="Link"
          aria-label={`Link ${name}`}
          loading={link.isPending}
          onClick={() => link.mutate({ provider: id })}
        />
      )}
    </Item>
  );
}

function Linked({ name, identity, isLast }: { name: string; identity: Identity; isLast: boolean }) {
  const { identity_id: id, provider, email } = identity;
  const unlink = useMutation({
    mutationFn: () => call(routes.unlinkIdentity, { params: { id } }),
    onSuccess: () => accountChanged('Provider unlinked'),
    onError: (error) => toast.error('Failed to unlink the provider', error),
  });
  return (
    <Item
      icon={providerIcons[provider]}
      name={name}
      note={`Linked as ${email}${isLast ? '. This is your only way to sign in.' : ''}`}
    >
      {!isLast && (
        <ConfirmButton
          button={{ text: 'Unlink', intent: 'danger', 'aria-label': `Unlink ${name}` }}
          title={`Unlink ${name}`}
          action="Unlink"
          mutation={unlink}
        >
          <strong>{email}</strong> at {name} will no longer sign you in.
        </ConfirmButton>
      )}
    </Item>
  );
}
