import { Button } from '@blueprintjs/core';
import { GitRepoIcon, GlobeNetworkIcon, OfficeIcon } from '@blueprintjs/icons';
import {
  providerProblems,
  routes,
  routeUrl,
  type ProviderId,
  type Reply,
} from '@guardianx/contracts';
import { securityFreshness, useRoute } from '../../api/queries';
import { toast } from '../../ui/toast';

export type Provider = Reply<typeof routes.getSignInOptions>['providers'][number];

/** The `next` of a sign-on in a window of its own, which closes when it is done. */
export const closeWindow = '/auth/callback';

export const providerIcons = {
  google: <GlobeNetworkIcon />,
  github: <GitRepoIcon />,
  oidc: <OfficeIcon />,
};

export const useSignInOptions = () => useRoute(routes.getSignInOptions, {}, securityFreshness);

/** Anything but a path of this site becomes the dashboard. */
export const localPath = (given: unknown): string =>
  routes.authorize.query.shape.redirect_to.safeParse(given).data ?? '/dashboard';

export const signOnUrl = (provider: ProviderId, next: string | undefined, rememberMe: boolean) =>
  routeUrl(routes.authorize, { query: { provider, redirect_to: localPath(next), rememberMe } });

interface ProviderButtonsProps {
  heading?: string;
  providers: Provider[];
  onChoose: (provider: ProviderId) => void;
}

export function ProviderButtons({ heading, providers, onChoose }: ProviderButtonsProps) {
  // A company's provider has no name until it is set up.
  const offered = providers.filter(({ id, configured }) => configured || id !== 'oidc');
  const missing = offered.filter(({ configured }) => !configured).map(({ name }) => name);
  if (offered.length === 0) return null;
  return (
    <div className="stack">
      {heading && <p className="auth-divider">{heading}</p>}
      <div className="row auth-providers">
        {offered.map(({ id, name, configured }) => (
          <Button
            key={id}
            size="large"
            icon={providerIcons[id]}
            text={name}
            onClick={() => (configured ? onChoose(id) : toast.error(providerProblems.not_set_up))}
          />
        ))}
      </div>
      {missing.length > 0 && <p className="muted small">Not set up here: {missing.join(', ')}.</p>}
    </div>
  );
}
