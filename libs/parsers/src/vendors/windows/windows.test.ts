import { parseRecord } from '../../parse-log';
import { parse } from '../../testing';
import { time, windowsRecords, windowsXml } from '../test-records';

const auditing = 'Microsoft-Windows-Security-Auditing';
const sysmon = 'Microsoft-Windows-Sysmon';
const subject = {
  SubjectUserName: 'mira',
  SubjectDomainName: 'LARCH',
  SubjectUserSid: 'S-1-5-21-1',
};

/** A provider, an id, the data, and fields that it gives. Undefined is a field that is absent. */
const cases = [
  [
    auditing,
    4769,
    { TargetUserName: 'tovi@LARCH.EXAMPLE' },
    { 'user.name': 'tovi', 'user.domain': 'LARCH.EXAMPLE' },
  ],
  [
    auditing,
    4624,
    {
      ...subject,
      TargetUserName: 'tovi',
      LogonType: '10',
      IpAddress: '::ffff:192.0.2.1',
      IpPort: '50123',
    },
    {
      'user.name': 'tovi',
      'user.domain': undefined,
      'source.ip': '192.0.2.1',
      'source.port': 50123,
      'winlog.logon.type': 'RemoteInteractive',
      'event.type': 'start',
      'event.outcome': 'success',
    },
  ],
  [
    auditing,
    4625,
    {
      TargetUserName: '-',
      TargetUserSid: 'S-1-0-0',
      IpAddress: '-',
      IpPort: '-',
      Status: '0xC000006D',
      SubStatus: '0xc000006a',
    },
    {
      'user.name': undefined,
      'user.id': undefined,
      'source.address': undefined,
      'source.port': undefined,
      'event.reason': 'wrong password',
      'event.outcome': 'failure',
      'winlog.event_data.IpAddress': '-',
    },
  ],
  [
    auditing,
    4768,
    { TargetUserName: 'tovi', Status: '0x6', IpAddress: 'fe80::1%4' },
    { 'event.type': 'info', 'event.outcome': 'failure', 'source.ip': 'fe80::1' },
  ],
  [
    auditing,
    4776,
    { TargetUserName: 'tovi', Status: '0x0', Workstation: 'WS9' },
    { 'event.outcome': 'success', 'source.domain': 'WS9' },
  ],
  [
    auditing,
    4648,
    { ...subject, TargetUserName: 'root2' },
    { 'user.name': 'mira', 'user.effective.name': 'root2' },
  ],
  [
    auditing,
    4688,
    {
      ...subject,
      NewProcessId: '0x1F40',
      ProcessId: '0x2bc',
      NewProcessName: 'C:\\a b\\c.exe',
      ParentProcessName: 'C:\\d.exe',
      TargetUserName: '-',
    },
    {
      'process.pid': 8000,
      'process.parent.pid': 700,
      'process.name': 'c.exe',
      'process.parent.name': 'd.exe',
      'user.name': 'mira',
      'user.effective.name': undefined,
    },
  ],
  [
    auditing,
    4689,
    { ProcessId: '0x10', Status: '0x1' },
    { 'process.pid': 16, 'event.outcome': undefined },
  ],
  [
    auditing,
    4720,
    { ...subject, TargetUserName: 'spare' },
    { 'user.name': 'mira', 'user.target.name': 'spare', 'event.action': 'user_created' },
  ],
  [
    auditing,
    4728,
    {
      ...subject,
      TargetUserName: 'Domain Admins',
      MemberName: 'CN=Okonde\\, Tovi,DC=example',
      MemberSid: 'S-1-5-21-2',
    },
    {
      'group.name': 'Domain Admins',
      'user.target.name': 'Okonde, Tovi',
      'user.target.id': 'S-1-5-21-2',
    },
  ],
  [
    auditing,
    4740,
    { TargetUserName: 'tovi', TargetDomainName: 'WS9' },
    { 'source.domain': 'WS9', 'user.target.domain': undefined },
  ],
  [
    auditing,
    4663,
    { ObjectType: 'File', ObjectName: 'D:\\q3.xlsx', AccessMask: '0x2' },
    {
      'event.category': 'file',
      'event.type': 'change',
      'file.name': 'q3.xlsx',
      'file.extension': 'xlsx',
    },
  ],
  [
    auditing,
    4663,
    { ObjectType: 'Key', ObjectName: '\\REGISTRY\\A' },
    { 'event.category': 'registry', 'file.path': undefined },
  ],
  [
    auditing,
    5157,
    { Direction: '%%14593', Protocol: '6', DestAddress: '192.0.2.2', DestPort: '445' },
    {
      'network.direction': 'outbound',
      'network.transport': 'tcp',
      'destination.port': 445,
      'event.type': 'denied',
    },
  ],
  [
    auditing,
    5999,
    subject,
    { 'user.name': 'mira', 'user.domain': 'LARCH', 'event.action': undefined },
  ],
  [
    sysmon,
    1,
    {
      ProcessId: '812',
      ParentProcessId: '4',
      User: 'NT AUTHORITY\\SYSTEM',
      Hashes: 'MD5=AB,SHA256=CD,IMPHASH=EF',
      RuleName: '-',
    },
    {
      'process.pid': 812,
      'user.name': 'SYSTEM',
      'user.domain': 'NT AUTHORITY',
      'process.hash.sha256': 'cd',
      'process.pe.imphash': 'ef',
      'rule.name': undefined,
    },
  ],
  [
    sysmon,
    3,
    {
      Initiated: 'false',
      SourceIp: '192.0.2.1',
      DestinationPort: '3389',
      DestinationHostname: '-',
    },
    { 'network.direction': 'inbound', 'destination.port': 3389, 'destination.domain': undefined },
  ],
  [
    sysmon,
    10,
    { SourceImage: 'C:\\a.exe', TargetImage: 'C:\\lsass.exe' },
    { 'process.name': 'a.exe' },
  ],
  [
    sysmon,
    12,
    { EventType: 'DeleteKey', TargetObject: 'HKLM\\A' },
    { 'event.type': 'deletion', 'registry.path': 'HKLM\\A' },
  ],
  [
    sysmon,
    22,
    { QueryName: 'example.com', QueryResults: 'type:  5 b.example.com;::ffff:192.0.2.1;' },
    { 'dns.question.name': 'example.com', 'dns.resolved_ip': ['192.0.2.1'] },
  ],
  [
    'Microsoft-Windows-PowerShell',
    4103,
    {
      ContextInfo:
        '  Host Application = pwsh -c a=b\r\n  User = LARCH\\mira\r\n  Connected User = \r\n',
    },
    { 'process.command_line': 'pwsh -c a=b', 'user.name': 'mira' },
  ],
  [
    'Service Control Manager',
    7045,
    { ServiceName: 'Spare', AccountName: 'LocalSystem' },
    { 'service.name': 'Spare', 'user.name': undefined },
  ],
  [
    'Larch',
    4625,
    { TargetUserName: 'tovi' },
    { 'event.category': undefined, 'event.outcome': undefined },
  ],
  ['Microsoft-Windows-Kernel-General', 1, { Image: 'C:\\a.exe' }, { 'process.name': undefined }],
];

const canonical = ({ fields, timestamp, message, severity, category }) => ({
  ...Object.fromEntries(
    Object.entries(fields).filter(([name]) =>
      /^(event|user|source|destination|process|file|group|host|network)\.|^winlog\.(event_|channel|provider_name|record_id)/.test(
        name,
      ),
    ),
  ),
  timestamp,
  message,
  severity,
  category,
});

describe.each(cases)('%s %i', (provider, id, data, expected) => {
  const event = parse(windowsXml(provider, id, data));

  test('is mapped', () => {
    const given = Object.keys(expected).map((name) => [name, event.fields[name]]);
    expect(Object.fromEntries(given)).toEqual(expected);
    expect(event.fields).toMatchObject({
      'event.code': String(id),
      'winlog.event_id': id,
      'winlog.record_id': 77,
    });
  });

  test('is the same in every shape', () => {
    for (const [shape, record] of Object.entries(windowsRecords(provider, id, data))) {
      const other = parse(JSON.stringify(record), { timezone: 'Asia/Tokyo' });
      expect([shape, canonical(other)]).toEqual([shape, canonical(event)]);
    }
  });
});

const parseObject = (record, more) => parse(JSON.stringify(record), more);

test('composes a message, and has no identity', () => {
  const data = { TargetUserName: 'tovi', IpAddress: '192.0.2.1', SubStatus: '0xC0000064' };
  const context = { format: 'auto', receivedAt: 0, metadata: {} };
  expect(parseRecord(windowsXml(auditing, 4625, data), 'id', context)).toMatchObject({
    identity: undefined,
    event: {
      message: 'Logon by tovi from 192.0.2.1 failed: unknown user',
      category: 'Authentication',
      severity: 'medium',
      details: { user: 'tovi', ip: '192.0.2.1', resource: 'ws7', action: 'logon' },
    },
  });
});

test('every Sysmon id has a meaning', () => {
  const ids = [...Array.from({ length: 29 }, (_, index) => index + 1), 255];
  expect(ids.filter((id) => !parse(windowsXml(sysmon, id, {})).fields['event.action'])).toEqual([]);
});

test.each([
  ['0x8010000000000000', 'failure'],
  ['0x8020000000000000', 'success'],
  ['0x8000000000000000', undefined],
])('the keywords %s give the outcome %s', (keywords, outcome) => {
  const xml = windowsXml(auditing, 4656, {}).replace(
    '<Level>',
    `<Keywords>${keywords}</Keywords><Level>`,
  );
  expect(parse(xml).fields['event.outcome']).toBe(outcome);
});

describe('NXLog', () => {
  const record = {
    EventTime: '2026-03-14 10:26:53',
    Hostname: 'ws7',
    SourceName: auditing,
    EventID: 4656,
  };
  const inBerlin = { timezone: 'Europe/Berlin' };

  test("writes the machine's time, and keywords as a signed number", () => {
    const text = JSON.stringify(record).replace('}', ',"Keywords":-9218868437227405312}');
    expect(parse(text, inBerlin)).toMatchObject({
      timestamp: '2026-03-14T09:26:53.000Z',
      fields: { 'event.outcome': 'failure', Hostname: 'ws7' },
    });
  });

  test('leaves who cleared the log in the message', () => {
    const Message =
      'The audit log was cleared.\r\nSubject:\r\n\tAccount Name:\tmira\r\n\tDomain Name:\tLARCH';
    const cleared = { SourceName: 'Microsoft-Windows-Eventlog', EventID: 1102, Message };
    const { fields } = parseObject({ ...record, ...cleared });
    expect(fields).toMatchObject({ 'user.name': 'mira', 'user.domain': 'LARCH' });
  });

  test("Sysmon's own time is UTC, and its message has the data that NXLog pushed out", () => {
    const Message =
      'Registry value set:\r\nEventType: SetValue\r\nProcessId: 812\r\nDetails: x\r\nProcessId: 1';
    const sent = { SourceName: sysmon, EventID: 13, UtcTime: '2026-03-14 09:26:53.123', Message };
    const own = { EventType: 'INFO', ProcessID: 4, AccountName: 'SYSTEM', AccountType: 'User' };
    const event = parseObject({ ...record, ...sent, ...own }, inBerlin);
    expect(event).toMatchObject({
      timestamp: time,
      message: Message,
      fields: { 'process.pid': 812, 'winlog.event_data.EventType': 'SetValue' },
    });
    expect(event.fields['user.name']).toBeUndefined();
  });
});

test('puts back the data that a Winlogbeat module removed, and keeps the fields it replaces', () => {
  const { fields } = parseObject({
    '@timestamp': time,
    winlog: { provider_name: sysmon, event_id: '1' },
    event: { code: 1, action: 'Process Create' },
    process: { executable: 'C:\\a.exe', pid: 812, hash: { md5: 'ab' } },
    user: { domain: 'LARCH', name: 'mira' },
  });
  expect(fields).toMatchObject({
    'event.code': '1',
    'event.action': 'process_created',
    'winlogbeat.event.action': 'Process Create',
    'winlog.event_data.Image': 'C:\\a.exe',
    'winlog.event_data.ProcessId': '812',
    'winlog.event_data.Hashes': 'MD5=AB',
    'winlog.event_data.User': 'LARCH\\mira',
  });
});

test("reads evtx_dump's numbers, qualified ids and unnamed data", () => {
  const { Event } = windowsRecords('Service Control Manager', 0, {}).evtx;
  const System = {
    ...Event.System,
    EventID: { '#attributes': { Qualifiers: 16384 }, '#text': 7036 },
  };
  const EventData = { Data: { '#text': ['Spooler', 'stopped'] }, Count: 3, Binary: null };
  expect(parseObject({ Event: { System, EventData } })).toMatchObject({
    message: 'Service state changed: Spooler, stopped',
    fields: { 'winlog.event_data.Count': '3' },
  });
});

test("reads Get-WinEvent's objects", () => {
  const header = { Id: 4625, ProviderName: auditing, LogName: 'Security', MachineName: 'ws7' };
  const rest = {
    TimeCreated: '/Date(1773480413123)/',
    Message: 'Failed.',
    Properties: [{ Value: 7 }],
  };
  expect(parseObject({ ...header, ...rest })).toMatchObject({
    timestamp: time,
    message: 'Failed.',
    fields: { 'event.outcome': 'failure', 'winlog.event_data.param1': '7' },
  });
});

test('reads the user and address out of an AD FS audit', () => {
  const audit =
    '&lt;UserId&gt;LARCH\\mira&lt;/UserId&gt;&lt;IpAddress&gt;192.0.2.1,10.0.0.1&lt;/IpAddress&gt;';
  const body = `<EventData><Data>id</Data><Data>${audit}</Data></EventData>`;
  expect(parse(windowsXml('AD FS Auditing', 1203, body)).message).toBe(
    'Federation logon by mira from 192.0.2.1 failed',
  );
});
