import fc from 'fast-check';
import { parseLog } from '..';

const context = { source: 's', sourceType: 't', format: 'auto', receivedAt: 1.8e12, metadata: {} };
const parse = (text) => parseLog(`Mar 14 09:26:53 elm ${text}`, 'id', context);

/** The values that the event has for these fields, with `-` for each that it lacks. */
const summary = (text, names) =>
  names
    .split(' ')
    .map((name) => parse(text).fields[name] ?? '-')
    .join('|');

const peer = '192.0.2.1 port 22';
const pamFailure = 'authentication failure; logname= uid=0 euid=0 tty=ssh ruser=';

test.each([
  [`Accepted password for mira from ${peer} ssh2`, 'ssh_login|start|mira|192.0.2.1|22'],
  [`Accepted publickey for a from ${peer} ssh2: RSA SHA256:x`, 'ssh_login|start|a|192.0.2.1|22'],
  ['Failed password for invalid user a b from ::1 port 5 ssh2', 'ssh_login|start|a b|::1|5'],
  [`Failed password for invalid user  from ${peer} ssh2`, 'ssh_login|start|-|192.0.2.1|22'],
  [`Failed keyboard-interactive/pam for a from ${peer} ssh2`, 'ssh_login|start|a|192.0.2.1|22'],
  [`Failed none for invalid user a from ${peer} ssh2`, 'ssh_login|info|a|192.0.2.1|22'],
  [`Invalid user  from ${peer}`, 'ssh_invalid_user|info|-|192.0.2.1|22'],
  ['Invalid user a from 192.0.2.1', 'ssh_invalid_user|info|a|192.0.2.1|-'],
  ['Invalid user a from UNKNOWN port 65535', 'ssh_invalid_user|info|a|-|65535'],
  [`Connection closed by invalid user ${peer} [preauth]`, 'ssh_disconnect|end|-|192.0.2.1|22'],
  [`Connection reset by authenticating user a ${peer}`, 'ssh_disconnect|end|a|192.0.2.1|22'],
  ['Connection closed by 192.0.2.1 [preauth]', 'ssh_disconnect|end|-|192.0.2.1|-'],
  [`Received disconnect from ${peer}:11: from ::2 port 1`, 'ssh_disconnect|end|-|192.0.2.1|22'],
  ['Received disconnect from 2001:db8::1 port 22:11: Bye', 'ssh_disconnect|end|-|2001:db8::1|22'],
  ['Received disconnect from 2001:db8::1: 11: Bye', 'ssh_disconnect|end|-|2001:db8::1|-'],
  [`Unable to negotiate with ${peer}: no cipher`, 'ssh_bad_handshake|protocol|-|192.0.2.1|22'],
  [
    `error: maximum authentication attempts exceeded for root from ${peer} ssh2 [preauth]`,
    'ssh_too_many_failures|info|root|192.0.2.1|22',
  ],
  [
    `pam_unix(sshd:auth): ${pamFailure} rhost=192.0.2.1  user=a rhost=192.0.2.9`,
    'pam_authentication|info|a rhost=192.0.2.9|192.0.2.1|-',
  ],
  [
    'pam_unix(sshd:session): session opened for user a(uid=1) by (uid=0)',
    'session_opened|start|a|-|-',
  ],
  [`Close session: user a from ${peer} id 0`, 'ssh_disconnect|end|a|192.0.2.1|22'],
  [`Timeout, client not responding from user a ${peer}`, 'ssh_disconnect|end|a|192.0.2.1|22'],
  [`Read error from remote host ${peer}: timed out`, 'ssh_disconnect|end|-|192.0.2.1|22'],
  ['Server listening on 0.0.0.0 port 22.', '-|-|-|-|-'],
])('sshd: %s', (message, expected) => {
  const names = 'event.action event.type user.name source.ip source.port';
  expect(summary(`sshd[1]: ${message}`, names)).toBe(expected);
  expect(summary(`sshd-session[1]: ${message}`, names)).toBe(expected);
});

test('gives a failed password its category, severity and details', () => {
  expect(parse(`sshd[1]: Failed password for root from ${peer} ssh2`)).toMatchObject({
    category: 'Authentication',
    severity: 'medium',
    details: { user: 'root', ip: '192.0.2.1', resource: 'elm', action: 'ssh_login' },
    fields: { 'event.category': 'authentication', 'event.outcome': 'failure' },
  });
});

test('keeps a host name out of source.ip', () => {
  const text = `sshd(pam_unix)[1]: ${pamFailure} rhost=a.example.net  user=root`;
  expect(summary(text, 'process.name source.ip source.domain')).toBe('sshd|-|a.example.net');
});

test('no user name changes the peer', () => {
  const bait = [' from ', '203.0.113.9', ' port 1', ' ssh2', ': ', ' ', 'x', ' [preauth]', 'user '];
  const name = fc.array(fc.constantFrom(...bait), { minLength: 1 }).map((parts) => parts.join(''));
  const lines = (user) => [
    `Invalid user ${user} from ${peer}`,
    `Failed password for invalid user ${user} from ${peer} ssh2`,
    `Failed publickey for invalid user ${user} from ${peer} ssh2: RSA SHA256:x`,
    `Connection closed by invalid user ${user} ${peer} [preauth]`,
    `Disconnected from invalid user ${user} ${peer} [preauth]`,
    `Disconnecting invalid user ${user} ${peer}: Too many authentication failures [preauth]`,
  ];
  fc.assert(
    fc.property(name, (user) => {
      for (const line of lines(user)) {
        expect(summary(`sshd[1]: ${line}`, 'user.name source.ip')).toBe(`${user}|192.0.2.1`);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("no certificate's id changes the peer", () => {
  const key = 'RSA-CERT SHA256:x ID a from 203.0.113.9 port 1 ssh2: b (serial 1) CA RSA SHA256:y';
  const ipOf = (user) =>
    summary(`sshd[1]: Failed publickey for ${user} from ${peer} ssh2: ${key}`, 'source.ip');
  expect(ipOf('root')).toBe('192.0.2.1');
  expect(ipOf('invalid user a')).toBe('-');
});

const where = 'TTY=pts/0 ; PWD=/srv ; USER=root';

test.each([
  [`sudo:     mira : ${where} ; COMMAND=/bin/ls`, 'sudo|success|mira|root'],
  [`sudo: mira : user NOT in sudoers ; ${where} ; COMMAND=/bin/ls`, 'sudo|failure|mira|root'],
  [`sudo: mira : ${where} ; COMMAND=/bin/ls ; USER=x`, 'sudo|success|mira|root'],
  [
    'sudo: pam_unix(sudo-i:session): session opened for user root(uid=0) by mira(uid=1000)',
    'session_opened|success|mira|root',
  ],
  [
    `su: pam_unix(su:auth): ${pamFailure}mira rhost=  user=root`,
    'pam_authentication|failure|mira|root',
  ],
  ['su[1]: Successful su for root by mira', 'su|success|mira|root'],
  ['su[1]: FAILED SU (to root) mira on pts/0', 'su|failure|mira|root'],
  ['su[1]: BAD SU mira to root on /dev/ttyp0', 'su|failure|mira|root'],
])('%s', (text, expected) => {
  expect(summary(text, 'event.action event.outcome user.name user.effective.name')).toBe(expected);
});

test.each([
  ['useradd[1]: new user: name=tovi, UID=1, GID=1', 'user_created|tovi|-'],
  ["userdel[1]: delete user 'tovi'", 'user_deleted|tovi|-'],
  ['groupadd[1]: new group: name=ops, GID=1', 'group_created|-|ops'],
  ["usermod[1]: add 'tovi' to group 'sudo'", 'group_member_added|tovi|sudo'],
  ["usermod[1]: add 'tovi' to shadow group 'sudo'", '-|-|-'],
  ['gpasswd[1]: user tovi added by root to group wheel', 'group_member_added|tovi|wheel'],
  ['gpasswd[1]: user tovi removed by root from group wheel', 'group_member_removed|tovi|wheel'],
  ['passwd[1]: pam_unix(passwd:chauthtok): password changed for tovi', 'password_changed|tovi|-'],
])('%s', (text, expected) => {
  expect(summary(text, 'event.action user.name group.name')).toBe(expected);
});

test('reads a packet that the firewall blocked', () => {
  const text =
    'kernel: [12.3] [UFW BLOCK] IN=eth0 OUT= MAC=00:01 SRC=203.0.113.9 DST=192.0.2.1 LEN=60 DF ' +
    'PROTO=TCP SPT=40000 DPT=23 SYN';
  const names = 'event.action source.ip source.port destination.ip destination.port';
  expect(summary(text, names)).toBe('firewall_block|203.0.113.9|40000|192.0.2.1|23');
});

test.each([
  [
    'drop connection #0 from [192.0.2.4]:5012 on [10.0.0.1]:22 penalty: failed authentication',
    'ssh_refused',
  ],
  ['refused connect from elm.example (192.0.2.4)', 'ssh_refused'],
  ['ROOT LOGIN REFUSED FROM 192.0.2.4 port 5012', 'ssh_user_not_allowed'],
  [
    'Timeout before authentication for connection from 192.0.2.4 to 10.0.0.1, pid = 7',
    'ssh_bad_handshake',
  ],
])('knows %s, with or without its header', (said, action) => {
  for (const line of [said, `Mar 14 09:26:53 elm sshd[1]: ${said}`]) {
    expect(parseLog(line, 'id', context).details).toMatchObject({ ip: '192.0.2.4', action });
  }
});

const bystander = '203.0.113.9 port 1';
const certificate = `ssh2: RSA-CERT SHA256:x ID a from ${bystander}`;
const change = 'Change of username or service not allowed: (a,ssh-connection) -> (b,';

test.each([
  [`Failed publickey for root from ${peer} ${certificate}`, '192.0.2.1'],
  [`Failed publickey for root from ${peer} ${certificate} ssh2: (serial 1)`, '192.0.2.1'],
  [`Failed publickey for invalid user a from ${peer} ${certificate} ssh2: (serial 1)`, '-'],
  [`Failed hostbased for a from ${peer} ssh2: RSA x, client user " from ${bystander}`, '192.0.2.1'],
  [`Failed password for invalid user a-CERT  from ${bystander} from ${peer} ssh2`, '192.0.2.1'],
  [`Disconnecting invalid user a ${peer}: ${change}ssh-connection) [preauth]`, '192.0.2.1'],
  [`Disconnecting user a ${peer}: ${change} ${bystander}: Too many authentication failures`, '-'],
])('what a client says after the peer names no bystander: %s', (message, ip) => {
  expect(summary(`sshd[1]: ${message}`, 'source.ip')).toBe(ip);
});

test.each([
  ['sshd[1]: PAM unable to dlopen(pam_a.so): no such file', 'failure|-|-|-'],
  ['sudo: pam_unix(sudo:auth): auth could not identify password for [a]', 'failure|-|-|-'],
  ['cron[1]: PAM adding faulty module: pam_a.so', 'failure|-|-|-'],
  ['sshd[1]: PAM service(sshd) ignoring max retries; 6 > 3', 'failure|-|-|-'],
  [
    'sshd[1]: pam_sss(sshd:auth): authentication success; logname= uid=0 euid=0 tty=ssh ruser= rhost=::1 user=a',
    'success|info|a|::1',
  ],
  ["login[1]: FAILED LOGIN (1) on '/dev/tty1' FOR 'a', Authentication failure", 'failure|info|a|-'],
  ['login[1]: FAILED LOGIN 2 FROM ::1 FOR a, Authentication failure', 'failure|info|a|::1'],
])('has an outcome, and is not counted as an attempt: %s', (line, expected) => {
  expect(summary(line, 'event.outcome event.type user.name source.ip')).toBe(expected);
});

test("a directory's name does not hide whom sudo acts as", () => {
  const line = 'sudo: a : PWD=/b ; COMMAND=/bin/ls ; USER=root ; COMMAND=/bin/sh';
  expect(summary(line, 'user.effective.name process.command_line')).toBe('root|/bin/sh');
});
