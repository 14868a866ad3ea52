import { limits, routes } from '@guardianx/contracts';
import { createStore } from '../ui/store';
import { send } from './http';
import { session, signedIn } from './session';

export interface IdentityQuestion {
  /** As for the session that is being replaced. */
  rememberMe: boolean;
  cancel: () => void;
}

/** Set while an action waits for the user to sign in again. */
export const identityQuestion = createStore<IdentityQuestion | undefined>(undefined);

/** Only a remembered session is longer. */
const twoDays = 2 * 86_400_000;

let asking: Promise<boolean> | undefined;

function sessionIdOf(token: string): string {
  const claims = (token.split('.')[1] ?? '').replaceAll('-', '+').replaceAll('_', '/');
  return (JSON.parse(atob(claims)) as { sid: string }).sid;
}

async function isRemembered(token: string): Promise<boolean> {
  const query = { pageSize: limits.pageSize };
  const { sessions } = await send(routes.listOwnSessions, { query }, { token });
  return sessions.some(
    (it) => it.current && Date.parse(it.expires_at) - Date.parse(it.created_at) > twoDays,
  );
}

/** Until the session is another one, whether that began in the dialog or in a provider's window. */
function askUntilReplaced(id: string, rememberMe: boolean): Promise<void> {
  return new Promise((resolve) => {
    const finish = () => {
      unsubscribe();
      identityQuestion.set(undefined);
      resolve();
    };
    const unsubscribe = session.subscribe(() => {
      const now = signedIn();
      if (!now || sessionIdOf(now.token) !== id) finish();
    });
    identityQuestion.set({ rememberMe, cancel: finish });
  });
}

async function ask(): Promise<boolean> {
  const old = signedIn();
  if (!old) return false;
  const id = sessionIdOf(old.token);
  await askUntilReplaced(id, await isRemembered(old.token));

  const now = signedIn();
  if (now?.user.id !== old.user.id || sessionIdOf(now.token) === id) return false;
  // Its cookie is gone, so it would only linger in the list. It may have ended already.
  await send(routes.endOwnSession, { params: { id } }, { token: now.token }).catch(() => undefined);
  return true;
}

/** Resolves to whether the same user has signed in again. Actions that wait together ask once. */
export function confirmIdentity(): Promise<boolean> {
  asking ??= ask().finally(() => (asking = undefined));
  return asking;
}
