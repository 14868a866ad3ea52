import { setPeer } from '../address';
import type { Reading } from '../reading';
import { authentication, mean, setUser, type Meaning, type ProgramReader } from './meaning';

const connection = (action: string, type: string, severity: Meaning['severity']): Meaning => ({
  category: 'Network Security',
  severity,
  kind: 'network',
  type,
  action,
});

const accepted = authentication('ssh_login', 'start', 'success', 'informational');
const failed = authentication('ssh_login', 'start', 'failure', 'medium');
/** Honest clients ask which methods there are, and offer each of their keys in turn. */
const declined = authentication('ssh_login', 'info', 'failure', 'low');
const invalidUser = authentication('ssh_invalid_user', 'info', 'failure', 'low');
const notAllowed = authentication('ssh_user_not_allowed', 'info', 'failure', 'medium');
const tooManyTries = authentication('ssh_too_many_failures', 'info', 'failure', 'medium');
const disconnected = connection('ssh_disconnect', 'end', 'informational');
const connected = connection('ssh_connect', 'connection', 'informational');
const badHandshake: Meaning = {
  ...connection('ssh_bad_handshake', 'protocol', 'low'),
  outcome: 'failure',
};
const refused = connection('ssh_refused', 'denied', 'low');
const dnsMismatch = connection('ssh_dns_mismatch', 'info', 'low');

const attemptStart = String.raw`^(Accepted|Failed|Partial|Postponed) (\S+) for ((?:invalid|illegal) user )?`;
const lastPeer = String.raw`(.*) from (\S+) port (\d+)(?: ssh2?(?:: \S+ \S+)?)?$`;
const attemptShape = new RegExp(`${attemptStart}(?:${lastPeer})?`, 's');
const anyPeer = / from (\S+) port (\d+)/g;
/** A certificate's id, or the client's own account and host, follows the peer. */
const clientsWords = /-CERT |, client user "/;

// A client chooses its user name, which may itself read "x from 192.0.2.1 port 1". So a name is
// matched greedily, and the peer is the one that the line ends with.
const user = '(?<user>.*)';
const peer = String.raw`(?<peer>\S+)`;
const port = String.raw`(?: port (?<port>\d+))`;
const someUser = `(?:(?:(?:invalid|illegal|authenticating) )?user (?:${user} )?)?`;

/** Each kind of line: how it starts, and the rest of it. */
const lines = (
  [
    ['Received disconnect from ', `${peer}(?:${port}: ?|: )\\d+:.*`, disconnected],
    ['Disconnected from ', `${someUser}${peer}${port}`, disconnected],
    ['Disconnected from ', peer, disconnected],
    ['Connection ', `(?:closed|reset) by ${someUser}${peer}${port}`, disconnected],
    ['Connection ', `(?:closed|reset) by (?!peer)${peer}`, disconnected],
    ['Connection from ', `${peer}${port}(?: on .*)?`, connected],
    ['Invalid user ', `${user} from ${peer}${port}?`, invalidUser],
    ['Illegal user ', `${user} from ${peer}${port}?`, invalidUser],
    ['input_userauth_request: ', `(?:invalid|illegal) user ?${user}`, invalidUser],
    ['User ', `${user} from ${peer} not allowed because .*`, notAllowed],
    [
      'maximum authentication attempts exceeded for ',
      `(?:invalid user )?${user} from ${peer}${port}(?: ssh2)?`,
      tooManyTries,
    ],
    [
      'Disconnecting ',
      `(?!.*: Change of username)${someUser}${peer}${port}: Too many authentication failures`,
      tooManyTries,
    ],
    // Other reasons may quote the client, so the peer counts only if it is the one in the line.
    ['Disconnecting ', `(?!(?:.* port \\d+: ){2})${someUser}${peer}${port}: .*`, disconnected],
    [
      'Disconnecting: Too many authentication failures',
      `(?: for (?:invalid user )?${user} from ${peer}${port} ssh2)?`,
      tooManyTries,
    ],
    ['Disconnecting: Too many authentication failures for ', user, tooManyTries],
    [
      'PAM: Authentication failure for ',
      `(?:(?:invalid|illegal) user )?${user} from ${peer}`,
      authentication('pam_authentication', 'info', 'failure', 'low'),
    ],
    ['Did not receive identification string from ', `${peer}${port}?`, badHandshake],
    ['Bad protocol version identification ', `.* from ${peer}${port}?`, badHandshake],
    ['Unable to negotiate with ', `${peer}${port}?: .*`, badHandshake],
    ['banner exchange: Connection from ', `${peer}${port}: .*`, badHandshake],
    ['ssh_dispatch_run_fatal: Connection from ', `${peer}${port}: .*`, badHandshake],
    ['Timeout before authentication for ', `${peer}${port}?`, badHandshake],
    ['Timeout before authentication for connection from ', `${peer} to .*`, badHandshake],
    ['drop connection #', String.raw`\d+ from \[${peer}\]:(?<port>\d+) on .*`, refused],
    ['refused connect from ', String.raw`\S+ \(${peer}\)`, refused],
    ['ROOT LOGIN REFUSED FROM ', `${peer}${port}?`, notAllowed],
    [
      'subsystem request for ',
      String.raw`\S+ by user (?<user>\S+)`,
      connection('ssh_subsystem', 'info', 'informational'),
    ],
    ['Close session: ', `user ${user} from ${peer}${port} id \\d+`, disconnected],
    ['Timeout, client not responding from ', `${someUser}${peer}${port}`, disconnected],
    ['Read error from remote host ', `${peer}${port}?: .*`, disconnected],
    ['kex_exchange_identification: ', '.*', badHandshake],
    [
      'reverse mapping checking ',
      String.raw`getaddrinfo for \S+ \[${peer}\] failed.*`,
      dnsMismatch,
    ],
    ['Address ', `${peer} maps to .*`, dnsMismatch],
    [
      'Starting session: ',
      `.* for (?<user>\\S+) from ${peer}${port}(?: id \\d+)?`,
      { ...accepted, kind: 'session', action: 'ssh_session' },
    ],
  ] satisfies [string, string, Meaning][]
).map(([start, rest, meaning]) => ({ meaning, shape: new RegExp(`^${start}${rest}$`, 's') }));

export const readSshd: ProgramReader = (message, reading) => {
  let text = message.endsWith(' [preauth]') ? message.slice(0, -' [preauth]'.length) : message;
  if (text.startsWith('error: ') || text.startsWith('fatal: ')) text = text.slice('error: '.length);
  if (readAttempt(text, reading)) return true;

  for (const { shape, meaning } of lines) {
    const match = shape.exec(text);
    if (!match) continue;
    setUser(reading, match.groups?.user);
    setPeer(reading.fields, match.groups?.peer, match.groups?.port);
    return mean(reading, meaning);
  }
  return false;
};

function readAttempt(text: string, reading: Reading): boolean {
  const attempt = attemptShape.exec(text);
  if (!attempt) return false;
  // By index, since array patterns go through an iterator.
  const {
    1: result = '',
    2: method = '',
    3: unknownUser = '',
    4: user,
    5: peer,
    6: port,
  } = attempt;
  const guessed = method === 'password' || method.startsWith('keyboard-interactive');
  if (peer !== undefined && (guessed || !clientsWords.test(text))) {
    setUser(reading, user);
    setPeer(reading.fields, peer, port);
  } else {
    const rest = text.slice(`${result} ${method} for ${unknownUser}`.length);
    // Where the client chose both what is before the peer and what is after it, no address is
    // better than a bystander's.
    const [first, second] = rest.matchAll(anyPeer);
    if (first && !(second && unknownUser)) {
      setUser(reading, rest.slice(0, first.index));
      setPeer(reading.fields, first[1], first[2]);
    }
  }
  reading.fields['ssh.method'] = method;
  if (result === 'Accepted') return mean(reading, accepted);
  if (result !== 'Failed') return true;
  return mean(reading, guessed ? failed : declined);
}
