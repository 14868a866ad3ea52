import {
  actingRole,
  messageOf,
  rolePermissions,
  routes,
  type Permission,
  type Session,
  type User,
} from '@guardianx/contracts';
import { createStore, useStore } from '../ui/store';
import { hasStatus, isRefusal, send } from './http';

interface SignedIn {
  status: 'signed-in';
  user: User;
  token: string;
  expiresAt: number;
}

interface SignedOut {
  status: 'signed-out';
  /** Tells a logout from a session that ended or never began. */
  byChoice: boolean;
  /** Why the server ended it. */
  reason?: string;
}

type SessionState =
  { status: 'checking' } | { status: 'unreachable'; error: Error } | SignedOut | SignedIn;

const minute = 60_000;
const refreshAttempts = 5;

/** Scripts cannot see the refresh cookie. This mark says that there may be one. */
const mark = 'guardianx.user';

/** Tabs share one cookie, so each tells the others what has come of it. */
const otherTabs = new BroadcastChannel('guardianx.session');

export const session = createStore<SessionState>({ status: 'checking' });

let expiryTimer: number | undefined;
let refreshing: Promise<void> | undefined;

export function signedIn(): SignedIn | undefined {
  const state = session.get();
  return state.status === 'signed-in' ? state : undefined;
}

function adopt(state: SignedIn | SignedOut): void {
  clearTimeout(expiryTimer);
  if (state.status === 'signed-in')
    expiryTimer = setTimeout(refreshInBackground, (state.expiresAt - Date.now()) * 0.9);
  session.set(state);
}

function announce(state: SignedIn | SignedOut): void {
  if (state.status === 'signed-in') localStorage.setItem(mark, state.user.id);
  else localStorage.removeItem(mark);
  otherTabs.postMessage(state);
  adopt(state);
}

export function startSession({ user, access_token: token, expires_in: seconds }: Session): void {
  // Counted from the lifetime, so that a browser with a wrong clock still refreshes in time.
  announce({ status: 'signed-in', user, token, expiresAt: Date.now() + seconds * 1000 });
}

/** One tab at a time. Over plain HTTP there are no locks, and the server forgives the race. */
async function withCookie(work: () => Promise<void>): Promise<void> {
  await (isSecureContext ? navigator.locks.request('guardianx.cookie', work) : work());
}

export async function endSession(): Promise<void> {
  // A refresh that answered after the logout would bring the session back.
  await refreshing?.catch(() => undefined);
  await withCookie(async () => {
    await send(routes.logout, { body: {} });
    announce({ status: 'signed-out', byChoice: true });
  });
}

function reasonOf(refusal: unknown): string | undefined {
  if (!hasStatus(refusal, 401)) return messageOf(refusal);
  return signedIn() && 'Your session has ended. Please sign in again.';
}

async function exchangeCookie(attempt = 1): Promise<void> {
  try {
    startSession(await send(routes.refresh, { body: {} }));
  } catch (error) {
    if (isRefusal(error) && !hasStatus(error, 429)) {
      announce({ status: 'signed-out', byChoice: false, reason: reasonOf(error) });
      return;
    }
    if (attempt === refreshAttempts) throw error;
    await new Promise((resolve) => setTimeout(resolve, 200 * 2 ** (attempt - 1)));
    await exchangeCookie(attempt + 1);
  }
}

/** Callers and tabs share one request, because each use of the cookie replaces it. */
export function refreshSession(): Promise<void> {
  const stale = signedIn()?.token;
  refreshing ??= withCookie(async () => {
    if (signedIn()?.token === stale) await exchangeCookie();
  }).finally(() => (refreshing = undefined));
  return refreshing;
}

/** A server that is briefly away ends no session: the next request tries again. */
function refreshInBackground(): void {
  refreshSession().catch(() => undefined);
}

function expiresWithin(milliseconds: number): boolean {
  return (signedIn()?.expiresAt ?? Infinity) - Date.now() < milliseconds;
}

/** A token that has not expired, even after the computer has slept. */
export async function accessToken(): Promise<string | undefined> {
  if (expiresWithin(2000)) await refreshSession();
  return signedIn()?.token;
}

export function restoreSession(): void {
  if (localStorage.getItem(mark) === null) {
    session.set({ status: 'signed-out', byChoice: false });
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
  otherTabs.onmessage = ({ data }: MessageEvent<SignedIn | SignedOut>) => adopt(data);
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
