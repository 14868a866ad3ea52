import { office365ConfigSchema, type Office365Config } from '@guardianx/contracts';
import { session } from '../../api/session';
import { integrationError } from './last-error';

const key = 'office365_config';

/** The tenant that this browser last pulled from, and when. */
export function localConfig(): Office365Config | undefined {
  try {
    return office365ConfigSchema.parse(JSON.parse(localStorage.getItem(key) ?? ''));
  } catch {
    return undefined;
  }
}

export function keepLocalConfig(config: Office365Config): void {
  localStorage.setItem(key, JSON.stringify({ v: 1, ...config }));
}

/** With MSAL's tokens, which go by their keys so that it need not be loaded for this. */
export function forgetLocalConfig(): void {
  localStorage.removeItem(key);
  integrationError.set(undefined);
  for (const name of Object.keys(sessionStorage))
    if (name.startsWith('msal.')) sessionStorage.removeItem(name);
}

/** The next person at this tab must not inherit a sign-in to Microsoft. */
export function forgetMicrosoftAtSignOut(): void {
  session.subscribe(() => {
    if (session.get().status === 'signed-out') forgetLocalConfig();
  });
}
