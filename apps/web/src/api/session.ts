import {
  actingRole,
  rolePermissions,
  routes,
  type Permission,
  type Session,
  type User,
} from '@guardianx/contracts';
import { createStore, useStore } from '../ui/store';
import { hasStatus, isRefusal, send } from './http';

type SessionState =
  | { status: 'checking' }
  | { status: 'unreachable'; error: Error }
  /** `byChoice` tells a logout from a session that ended or never began. */
  | { status: 'signed-out'; byChoice: boolean }
  | { status: 'signed-in'; user: User; token: string; expiresAt: number };

const minute = 60_000;
const refreshAttempts = 5;

/**
 * Scripts cannot see the refresh cookie. This mark, which holds the user's id, says that there
 * may be one, and a change to it tells the other tabs of a sign-in or a logout.
 */
const mark = 'guardianx.user';

export const session = createStore<SessionState>({ status: 'checking' });

let expiryTimer: number | undefined;
let refreshing: Promise<void> | undefined;

export function startSession({ user, access_token: token, expires_in: seconds }: Session): void {
  // Counted from the lifetime, so that a browser with a wrong clock still refreshes in time.
  const lifetime = seconds * 1000;
  clearTimeout(expiryTimer);
  expiryTimer = setTimeout(refreshInBackground, lifetime * 0.9);
  localStorage.setItem(mark, user.id);
  session.set({ status: 'signed-in', user, token, expiresAt: Date.now() + lifetime });
}

function forgetSession(byChoice = false): void {
  clearTimeout(expiryTimer);
  localStorage.removeItem(mark);
  session.set({ status: 'signed-out', byChoice });
}

export async function endSession(): Promise<void> {
  // A refresh that answered after the logout would bring the session back.
  await refreshing?.catch(() => undefined);
  await send(routes.logout, { body: {} });
  forgetSession(true);
}

async function exchangeCookie(attempt = 1): Promise<void> {
  try {
    startSession(await send(routes.refresh, { body: {} }));
  } catch (error) {
    if (isRefusal(error) && !hasStatus(error, 429)) {
      forgetSession();
      return;
    }
    if (attempt === refreshAttempts) throw error;
    await new Promise((resolve) => setTimeout(resolve, 200 * 2 ** (attempt - 1)));
    await exchangeCookie(attempt + 1);
  }
}

/** Callers share one request, because each use of the cookie replaces it. */
export function refreshSession(): Promise<void> {
  refreshing ??= exchangeCookie().finally(() => (refreshing = undefined));
  return refreshing;
}

/** A server that is briefly away ends no session: the next request tries again. */
function refreshInBackground(): void {
  refreshSession().catch(() => undefined);
}

function expiresWithin(milliseconds: number): boolean {
  const state = session.get();
  return state.status === 'signed-in' && state.expiresAt - Date.now() < milliseconds;
}

/** A token that has not expired, even after the computer has slept. */
export async function accessToken(): Promise<string | undefined> {
  if (expiresWithin(2000)) await refreshSession();
  const state = session.get();
  return state.status === 'signed-in' ? state.token : undefined;
}

export function restoreSession(): void {
  if (localStorage.getItem(mark) === null) {
    forgetSession();
    return;
  }
  session.set({ status: 'checking' });
  refreshSession().catch((error: unknown) => {
    session.set({ status: 'unreachable', error: error as Error });
  });
}

/** Restores the session, and keeps it fresh for as long as the page is open. */
export function keepSession(): void {
  const refreshIfDue = () => {
    if (!document.hidden && expiresWithin(10 * minute)) refreshInBackground();
  };
  setInterval(refreshIfDue, 5 * minute);
  document.addEventListener('visibilitychange', refreshIfDue);
  window.addEventListener('storage', ({ key }) => {
    if (key === mark) restoreSession();
  });
  restoreSession();
}

export function useUser(): User | undefined {
  const state = useStore(session);
  return state.status === 'signed-in' ? state.user : undefined;
}

/** Only decides what to show. The services check every request themselves. */
export function useCan(): (permission: Permission) => boolean {
  const user = useUser();
  return (permission) =>
    user !== undefined && rolePermissions[actingRole(user)].includes(permission);
}
