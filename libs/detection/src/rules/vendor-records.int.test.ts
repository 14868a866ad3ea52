import { runGuardianx } from '@guardianx/testing';

// Model-written records in the vendors' own shapes. Each is a function of its time.

const windows =
  (id, data, host = 'ws7') =>
  (time) =>
    `<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System>` +
    `<Provider Name='Microsoft-Windows-${id < 30 ? 'Sysmon' : 'Security-Auditing'}'/>` +
    `<EventID>${id}</EventID><TimeCreated SystemTime='${time}'/><Computer>${host}</Computer>` +
    `</System><EventData>${Object.entries(data)
      .map(([name, value]) => `<Data Name='${name}'>${value}</Data>`)
      .join('')}</EventData></Event>`;

const json = (write) => (time) => JSON.stringify(write(time));

const office = (Operation, UserId, more = {}) =>
  json((time) => ({
    Id: time,
    CreationTime: time.slice(0, 19),
    RecordType: Operation.startsWith('UserLog') ? 15 : Operation.endsWith('.') ? 8 : 6,
    Workload: /^UserLog|\.$/.test(Operation) ? 'AzureActiveDirectory' : 'SharePoint',
    Operation,
    UserId,
    ClientIP: '203.0.113.30',
    ...more,
  }));

const signIn = (userPrincipalName, errorCode) =>
  json((time) => ({ id: time, createdDateTime: time, userPrincipalName, status: { errorCode } }));

const audit =
  (userPrincipalName, result = 'success') =>
  (activityDisplayName) =>
    json((time) => ({
      id: time,
      activityDateTime: time,
      activityDisplayName,
      result,
      initiatedBy: { app: null, user: { userPrincipalName } },
    }));

const upload = (name) =>
  json((timestamp) => ({
    timestamp,
    user: { name },
    source: { bytes: 2e8 },
    network: { direction: 'outbound' },
  }));

const times = (count, record) => Array(count).fill(record).flat();

/** The rules that fire, each with its group, on records that are a second apart. */
async function alertsOf(...records) {
  const input = records
    .flat()
    .map((write, index) => write(new Date(Date.UTC(2026, 2, 14, 9, 0, index)).toISOString()))
    .join('\n');
  const { stdout, code } = await runGuardianx(['scan', '-'], { input });
  expect(code).toBe(0);
  const alerts = stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
  return alerts.map(({ ruleId, group }) => `${ruleId} ${Object.values(group)}`).toSorted();
}

const wrongPassword = (TargetUserName) => [
  windows(4776, { TargetUserName, Status: '0xc000006a' }),
  windows(4625, { SubjectUserName: 'WS7$', TargetUserName, Status: '0xc000006d' }),
];
const logon = (TargetUserName) => windows(4624, { SubjectUserName: 'WS7$', TargetUserName });
const addedTo = (TargetUserName, TargetSid, SubjectUserName, host) =>
  windows(4732, { MemberName: '-', TargetUserName, TargetSid, SubjectUserName }, host);

test('Windows logons count each wrong password once', async () => {
  expect(
    await alertsOf(
      times(3, wrongPassword('mira')),
      logon('mira'),
      times(2, wrongPassword('tovi')),
      logon('tovi'),
    ),
  ).toEqual(['multiple-authentication-failures-then-success mira']);
});

test('Microsoft 365 sign-ins, whatever the letter case, but not their interruptions', async () => {
  const refused = { ResultStatus: 'Success', LogonError: 'InvalidUserNameOrPassword' };
  expect(
    await alertsOf(
      times(2, office('UserLoginFailed', 'Mira@Example.com', refused)),
      times(3, office('UserLoginFailed', 'mira@example.com', refused)),
      office('UserLoggedIn', 'MIRA@example.com'),
      times(5, signIn('tovi@example.com', 50126)),
      signIn('Tovi@example.com', 0),
      [50140, 50058, 50076, 50140, 50076, 0].map((code) => signIn('ana@example.com', code)),
      times(5, office('UserLoginFailed', 'ben@example.com', { ErrorNumber: '50140' })),
      office('UserLoggedIn', 'ben@example.com'),
      times(3, office('UserLoginFailed', 'cy@example.com', refused)),
      office('UserLoggedIn', 'cy@example.com', { LogonError: 'UserAccountNotFound' }),
    ),
  ).toEqual([
    'multiple-authentication-failures-then-success mira@example.com',
    'multiple-authentication-failures-then-success tovi@example.com',
    'multiple-failed-logins mira@example.com',
    'multiple-failed-logins tovi@example.com',
  ]);
});

test('a suspicious Windows process, then a new administrator', async () => {
  const encoded = { CommandLine: 'powershell.exe -enc AAAA' };
  const dropped = { NewProcessName: 'C:\\Users\\mira\\AppData\\Local\\Temp\\a.exe' };
  expect(
    await alertsOf(
      [windows(1, encoded, 'a'), addedTo('Administrators', 'S-1-5-32-544', 'a', 'a')],
      [windows(4688, dropped, 'b'), addedTo('Администраторы', 'S-1-5-32-544', 'b', 'b')],
      [windows(4688, encoded, 'c'), addedTo('Users', 'S-1-5-32-545', 'c', 'c')],
      [
        windows(1, { Image: 'C:\\Windows\\notepad.exe' }, 'd'),
        addedTo('Administrators', '-', 'd', 'd'),
      ],
    ),
  ).toEqual([
    'privilege-escalation-after-suspicious-process a',
    'privilege-escalation-after-suspicious-process b',
  ]);
});

test('an account is made, put in a group and given rights', async () => {
  const steps = ['Add user', 'Add member to group', 'Add member to role'];
  const onWindows = (SubjectUserName, group, sid) => [
    windows(4720, { SubjectUserName, TargetUserName: 'spare' }),
    addedTo(group, sid, SubjectUserName),
    windows(4672, { SubjectUserName }),
  ];
  expect(
    await alertsOf(
      steps.map(audit('mira@example.com')),
      steps.map((step) => office(`${step}.`, 'tovi@example.com', { ResultStatus: 'Success' })),
      steps.map(audit('ana@example.com', 'failure')),
      onWindows('ben', 'Administrators', 'S-1-5-32-544'),
      onWindows('cy', 'Users', 'S-1-5-32-545'),
    ),
  ).toEqual(
    ['ben', 'mira@example.com', 'tovi@example.com'].map(
      (user) => `privilege-escalation-sequence ${user}`,
    ),
  );
});

test('files are read and then leave', async () => {
  const used = (SubjectUserName, AccessMask) =>
    windows(4663, { SubjectUserName, ObjectType: 'File', ObjectName: 'D:\\a.txt', AccessMask });
  const shared = { SubjectUserName: 'cy', ShareName: '\\\\*\\Plans', RelativeTargetName: 'a.txt' };
  expect(
    await alertsOf(
      ['FileAccessed', 'FileDownloaded', 'AnonymousLinkCreated'].map((name) =>
        office(name, 'Mira@example.com'),
      ),
      [...times(10, office('FileDownloaded', 'tovi@example.com')), upload('tovi@example.com')],
      [...times(10, used('ana', '0x1')), upload('ana')],
      [...times(10, used('ben', '0x80')), upload('ben')],
      [...times(10, windows(5145, { ...shared, AccessMask: '0x120089' })), upload('cy')],
    ),
  ).toEqual([
    'data-exfiltration-pattern mira@example.com',
    'potential-data-exfiltration ana',
    'potential-data-exfiltration cy',
    'potential-data-exfiltration tovi@example.com',
  ]);
});
