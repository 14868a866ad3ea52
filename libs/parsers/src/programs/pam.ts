import { setPeer } from '../address';
import type { Reading } from '../reading';
import { passwordChanged } from './accounts';
import { authentication, mean, setUser, setUsers, type Meaning } from './meaning';

const session = (action: string, type: string): Meaning => ({
  ...authentication(action, 'info', 'success', 'informational'),
  kind: 'session',
  type,
});

const opened = session('session_opened', 'start');
const closed = session('session_closed', 'end');
const failed = authentication('pam_authentication', 'start', 'failure', 'medium');
/** sshd logs a line of its own for the same attempt. */
const failedForSshd = authentication('pam_authentication', 'info', 'failure', 'low');
const failedAgain = authentication('pam_more_failures', 'info', 'failure', 'medium');
/** The program logs the sign-in itself, if the other modules allow it too. */
const passed = authentication('pam_authentication', 'info', 'success', 'informational');
const locked = authentication('account_locked', 'info', 'failure', 'high');

const moduleShape = /^(pam_\w+)\(([^\s:)]+):\w+\): /;
const moreFailures = /^PAM \d+ more authentication failures?; /;
/** Faults of PAM itself, which are nobody's attempt to sign in. */
const fault = /^PAM (?:unable to dlopen|adding faulty module|service\(\S+\) ignoring max retries)/;
// The user comes last and is the client's choice, so everything else is read from the left.
const attemptShape =
  /^logname=(\S*) uid=\d+ euid=\d+ tty=\S* ruser=(\S*) rhost=(\S*)(?: +user=(.*))?/s;
const sessionShape =
  /^session (opened|closed) for user ([^\s(]+)(?:\(uid=\d+\))?(?: by ([^\s(]*)(?:\(uid=\d+\))?)?/;
const passwordShape = /^password changed for (\S+)$/;
const lockShape = /^Consecutive login failures for user (.*) account temporarily locked$/s;
const switchesUser = /^(?:su|sudo|runuser)(?:-[il])?$/;

export function readPam(message: string, reading: Reading): boolean {
  const { fields } = reading;
  if (!message.startsWith('pam_') && !message.startsWith('PAM ') && !('pam.module' in fields))
    return false;
  const more = moreFailures.exec(message);
  if (more) return readAttempt(message.slice(more[0].length), failedAgain, reading);
  if (fault.test(message)) {
    fields['event.outcome'] = 'failure';
    reading.category = 'Authentication';
    return true;
  }

  const prefix = moduleShape.exec(message);
  if (prefix?.[1] && prefix[2]) {
    fields['pam.module'] = prefix[1];
    fields['pam.service'] = prefix[2];
  } else if (fields['pam.module'] === undefined) return false;
  reading.category = 'Authentication';

  const text = message.slice(prefix?.[0].length);
  if (text.startsWith('authentication failure; ')) {
    const meaning = serviceOf(reading).startsWith('sshd') ? failedForSshd : failed;
    return readAttempt(text.slice('authentication failure; '.length), meaning, reading);
  }

  if (text.startsWith('authentication success; ')) {
    return readAttempt(text.slice('authentication success; '.length), passed, reading);
  }

  const [, change, account, actor] = sessionShape.exec(text) ?? [];
  if (change) {
    setAccount(reading, actor, account);
    return mean(reading, change === 'opened' ? opened : closed);
  }

  const password = passwordShape.exec(text);
  const concerned = password ?? lockShape.exec(text);
  if (!concerned) {
    if (/^(?:Failed|User unknown|auth could not identify)/.test(text))
      fields['event.outcome'] = 'failure';
    return true;
  }
  setUser(reading, concerned[1]);
  return mean(reading, password ? passwordChanged : locked);
}

const serviceOf = ({ fields }: Reading) => String(fields['pam.service'] ?? fields['process.name']);

function readAttempt(text: string, meaning: Meaning, reading: Reading): true {
  const [, loginName, requester, peer, account] = attemptShape.exec(text) ?? [];
  setAccount(reading, requester === '' ? loginName : requester, account);
  setPeer(reading.fields, peer);
  return mean(reading, meaning);
}

function setAccount(reading: Reading, actor: string | undefined, account: string | undefined) {
  if (actor && switchesUser.test(serviceOf(reading))) setUsers(reading, actor, account);
  else setUser(reading, account);
}
