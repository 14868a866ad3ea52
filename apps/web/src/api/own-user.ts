import { routes } from '@guardianx/contracts';
import { call } from './call';
import { session, signedIn } from './session';

const interval = 5000;

let latest = 0;
let underWay = 0;

/** Reads the user again. It never fails: the next reading makes up for one that is lost. */
export async function reloadUser(): Promise<void> {
  const turn = ++latest;
  underWay += 1;
  const user = await call(routes.getUser).catch(() => undefined);
  underWay -= 1;
  const state = signedIn();
  if (turn !== latest || !user || state?.user.id !== user.id) return;
  if (JSON.stringify(user) !== JSON.stringify(state.user)) session.set({ ...state, user });
}

/** So that a new role, or the end of the session, shows on a page that asks for nothing else. */
export function followUser(): void {
  const check = () => {
    if (signedIn() && !document.hidden && underWay === 0) void reloadUser();
  };
  setInterval(check, interval);
  document.addEventListener('visibilitychange', check);
}
