import {
  CacheLookupPolicy,
  createStandardPublicClientApplication,
  type IPublicClientApplication,
} from '@azure/msal-browser';
import { microsoftClouds, type TenantCredentials } from '@guardianx/contracts';
import { delegatedPermissions } from './permissions';

const clients = new Map<string, Promise<IPublicClientApplication>>();

function clientOf({ cloud, tenantId, clientId }: TenantCredentials) {
  const authority = `${microsoftClouds[cloud].login}/${tenantId}`;
  const key = `${authority}/${clientId}`;
  const client =
    clients.get(key) ??
    createStandardPublicClientApplication({
      auth: { clientId, authority, redirectUri: location.origin },
      cache: { cacheLocation: 'sessionStorage' },
      // The usual minute is too short for a password, a second factor and a consent.
      system: { popupBridgeTimeout: 10 * 60_000 },
    });
  clients.set(key, client);
  return client;
}

/** A token for Graph: silently where this tab has signed in before, and else through a popup. */
export async function acquireToken(app: TenantCredentials, onPopup: () => void): Promise<string> {
  const client = await clientOf(app);
  const scopes = delegatedPermissions.map((it) => `${microsoftClouds[app.cloud].graph}/${it}`);
  const account = client.getAccount({ tenantId: app.tenantId });
  // Never through a hidden frame, for which this site would have to allow being framed.
  const cacheLookupPolicy = CacheLookupPolicy.AccessTokenAndRefreshToken;
  const silent =
    account &&
    (await client.acquireTokenSilent({ scopes, account, cacheLookupPolicy }).catch(() => null));
  if (silent) return silent.accessToken;

  onPopup();
  // MSAL cannot see a popup being closed, and would still be waiting for the last one.
  const popup = await client.acquireTokenPopup({ scopes, overrideInteractionInProgress: true });
  return popup.accessToken;
}
