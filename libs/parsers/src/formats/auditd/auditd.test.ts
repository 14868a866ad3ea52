import { parse } from '../../testing';

const record = (type, body) => `type=${type} msg=audit(1773480413.250:77): ${body}`;
const hex = (text) => Buffer.from(text).toString('hex').toUpperCase();

test.each(['', 'node=elm ', '<13>Jan  1 00:00:00 elm audisp-syslog[3]: '])(
  'reads a call after %j',
  (prefix) => {
    const body =
      'syscall=59 success=yes a0=55D0 ppid=4 pid=5 auid=1000 uid=0 comm="ls" exe="/bin/ls" key="run"\x1dSYSCALL=execve AUID="mira" UID="root"';
    expect(parse(prefix + record('SYSCALL', body))).toMatchObject({
      timestamp: '2026-03-14T09:26:53.250Z',
      message: 'SYSCALL execve by mira: /bin/ls',
      fields: {
        type: 'SYSCALL',
        a0: '55D0',
        exe: '/bin/ls',
        key: 'run',
        'process.name': 'ls',
        'process.pid': 5,
        'process.parent.pid': 4,
        'event.outcome': 'success',
        'event.sequence': 77,
        ...(prefix && { 'host.name': 'elm' }),
      },
    });
  },
);

test.each([
  [
    'EXECVE',
    `argc=3 a0="sh" a1="CAFE" a2=${hex('echo "é"')}`,
    { a2: 'echo "é"', 'process.command_line': 'sh CAFE echo "é"' },
  ],
  [
    'EXECVE',
    `argc=2 a0="sh" a1_len=4 a1[0]=${hex('a ')} a1[1]=${hex('b')}`,
    { 'process.args': ['sh', 'a b'] },
  ],
  [
    'PROCTITLE',
    `proctitle=${hex('cat\0/etc/shadow')}`,
    { 'process.command_line': 'cat /etc/shadow' },
  ],
  ['PATH', 'item=0 name="/etc/shadow" nametype=NORMAL', { 'file.path': '/etc/shadow' }],
  [
    'USER_CMD',
    `uid=1000 msg='cwd="/" cmd=${hex('ls -l')} res=success'`,
    { 'process.command_line': 'ls -l' },
  ],
  [
    'ADD_USER',
    `uid=0 msg='op=add-user acct="tovi" uid=5 res=success'`,
    { 'user.name': 'tovi', uid: '0', 'event.category': 'iam' },
  ],
  [
    'USER_AUTH',
    `pid=9 uid=0 msg='op=PAM:authentication acct=${hex('x addr=192.0.2.66')} exe="/usr/sbin/sshd" addr=192.0.2.4 res=failed'`,
    {
      'source.ip': '192.0.2.4',
      'event.outcome': 'failure',
      'event.type': 'start',
      'process.name': 'sshd',
    },
  ],
])('reads %s %s', (type, body, fields) => {
  expect(parse(record(type, body)).fields).toMatchObject(fields);
});

test('reads a record that the kernel logged itself', () => {
  const line =
    'Mar 14 09:26:53 elm kernel: [ 12.5] audit: type=1400 audit(1773480413.250:7): apparmor="DENIED" comm="ls"';
  expect(parse(line).fields).toMatchObject({
    type: 'AVC',
    apparmor: 'DENIED',
    'process.name': 'ls',
  });
});
