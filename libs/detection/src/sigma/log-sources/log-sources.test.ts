import { parsed, ruleWith, selectorFrom, verdict } from '../testing';

function matches(source, search, log, sourceType) {
  const [product, category, service] = source.split('/').map((name) => name || undefined);
  const selector = selectorFrom(ruleWith(search, { product, category, service }));
  return verdict(selector, parsed(log, sourceType));
}

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** One event in each shape. A list stands for data with no names. */
function shapesOf([Provider, Channel], EventID, data) {
  const isUnnamed = Array.isArray(data);
  const named = isUnnamed ? Object.fromEntries(data.map((it, n) => [`param${n + 1}`, it])) : data;
  const xml = Object.entries(data).map(
    ([name, value]) => `<Data${isUnnamed ? '' : ` Name="${name}"`}>${escaped(value)}</Data>`,
  );
  const System = { Provider: { '#attributes': { Name: Provider } }, EventID, Channel, Level: 2 };
  const filled = Object.fromEntries(Object.entries(named).filter(([, value]) => value !== ''));
  return [
    `<Event><System><Provider Name="${Provider}"/><EventID>${EventID}</EventID><Level>2</Level>` +
      `<Channel>${Channel}</Channel></System><EventData>${xml.join('')}</EventData></Event>`,
    { Event: { System, EventData: isUnnamed ? { Data: { '#text': data } } : data } },
    {
      log: { level: 'error' },
      winlog: {
        provider_name: Provider,
        channel: Channel,
        event_id: `${EventID}`,
        event_data: filled,
      },
    },
    { SourceName: Provider, Channel, EventID, Severity: 'ERROR', ...named },
  ];
}

const operational = (name) => [
  `Microsoft-Windows-${name}`,
  `Microsoft-Windows-${name}/Operational`,
];
const sysmon = operational('Sysmon');
const security = ['Microsoft-Windows-Security-Auditing', 'Security'];
const guid = '0cce9210-69ae-11d9-bed3-505054503030';
const audited = {
  SubjectUserSid: 'S-1-5-18',
  SubjectUserName: 'PC$',
  SubjectLogonId: '0x3e7',
  TargetUserName: '-',
  NewProcessId: '0x10',
  NewProcessName: 'C:\\a.exe',
  ProcessId: '0x4',
  ParentProcessName: 'C:\\b.exe',
  MandatoryLabel: 'S-1-16-16384',
  CommandLine: '',
};

test.each([
  [
    'windows/process_creation',
    '{ Image|endswith: \\a.exe }',
    sysmon,
    1,
    { Image: 'C:\\a.exe' },
    true,
  ],
  ['/process_creation', '{ Image|endswith: \\a.exe }', sysmon, 1, { Image: 'C:\\a.exe' }, true],
  [
    'windows/process_creation',
    '{ Image|endswith: \\a.exe }',
    sysmon,
    5,
    { Image: 'C:\\a.exe' },
    false,
  ],
  [
    'linux/process_creation',
    '{ Image|endswith: \\a.exe }',
    sysmon,
    1,
    { Image: 'C:\\a.exe' },
    false,
  ],
  ['windows/process_creation', '{ EventID: 1 }', ['Other', 'Application'], 1, {}, false],
  [
    'linux/process_creation',
    '{ Image: /bin/sh }',
    ['Linux-Sysmon', 'Linux-Sysmon/Operational'],
    1,
    { Image: '/bin/sh' },
    true,
  ],
  [
    'windows',
    '{ Image: /bin/sh }',
    ['Linux-Sysmon', 'Linux-Sysmon/Operational'],
    1,
    { Image: '/bin/sh' },
    false,
  ],
  [
    'windows/process_creation',
    "{ Image: 'C:\\a.exe', ParentImage: '*b.exe', ProcessId: 16, ParentProcessId: 4 }",
    security,
    4688,
    audited,
    true,
  ],
  [
    'windows/process_creation',
    "{ User: 'NT AUTHORITY\\SYSTEM', IntegrityLevel: System, LogonId: '0x3e7' }",
    security,
    4688,
    audited,
    true,
  ],
  ['windows/process_creation', "{ CommandLine: '', Hashes: null }", security, 4688, audited, true],
  ['windows/process_creation', "{ Hashes: '*' }", security, 4688, audited, false],
  [
    'windows//security',
    '{ ProcessId: 4, NewProcessId: 0x00000010 }',
    security,
    4688,
    audited,
    true,
  ],
  [
    'windows/registry_add',
    '{ TargetObject: k }',
    sysmon,
    12,
    { EventType: 'CreateKey', TargetObject: 'k' },
    true,
  ],
  [
    'windows/registry_delete',
    '{ TargetObject: k }',
    sysmon,
    12,
    { EventType: 'CreateKey', TargetObject: 'k' },
    false,
  ],
  [
    'windows/registry_event',
    '{ EventType: SetValue }',
    sysmon,
    13,
    { EventType: 'SetValue' },
    true,
  ],
  [
    'windows/ps_script',
    '{ ScriptBlockText|contains: a<b }',
    operational('PowerShell'),
    4104,
    { ScriptBlockText: 'if a<b' },
    true,
  ],
  [
    'windows/ps_classic_start',
    '{ Data|contains|all: [None, Host] }',
    ['PowerShell', 'Windows PowerShell'],
    400,
    ['None', 'HostName=x'],
    true,
  ],
  [
    'windows//windefend',
    '{ ThreatName: x, Feature_Name: y }',
    operational('Windows Defender'),
    1116,
    { 'Threat Name': 'x', 'Feature Name': 'y' },
    true,
  ],
  [
    '/antivirus',
    '{ Signature: x }',
    operational('Windows Defender'),
    1116,
    { 'Threat Name': 'x' },
    true,
  ],
  [
    'windows//application',
    '{ Provider_Name: App, Level: 2, Message|contains: two }',
    ['App', 'Application'],
    9,
    ['one', 'two'],
    true,
  ],
  [
    'windows//application',
    '{ AppName: a.exe, ModuleName: b.dll, ExceptionCode: c0000409 }',
    ['Application Error', 'Application'],
    1000,
    ['a.exe', '1', '2', 'b.dll', '3', '4', 'c0000409'],
    true,
  ],
  [
    'windows//application',
    '{ Data|contains: last }',
    ['App', 'Application'],
    9,
    { a: '1', b: '2', c: '3', d: '4', e: '5', f: 'last' },
    true,
  ],
  [
    'windows//security',
    '{ LogonProcessName: NtLmSsp }',
    security,
    4624,
    { LogonProcessName: 'NtLmSsp ' },
    true,
  ],
  [
    'windows//security',
    `{ SubcategoryGuid: '{${guid}}' }`,
    security,
    4719,
    { SubcategoryGuid: guid.toUpperCase() },
    true,
  ],
  [
    'windows//security',
    `{ SubcategoryGuid: ${guid} }`,
    security,
    4719,
    { SubcategoryGuid: `{${guid}}` },
    true,
  ],
  ['windows/process_creation', "{ Company: '' }", security, 4688, audited, false],
  [
    'windows/sysmon_status',
    '[Sysmon config state changed]',
    sysmon,
    16,
    { Configuration: 'a' },
    true,
  ],
  [
    'windows/sysmon_status',
    '[Sysmon config state changed]',
    sysmon,
    4,
    { State: 'Started' },
    false,
  ],
  ['windows//system', '{ EventID: 9 }', ['App', 'Application'], 9, [], false],
  ['windows//Own Log', '{ EventID: 9 }', ['App', 'Own Log'], 9, [], true],
  ['windows', "['a&b\\c']", sysmon, 1, { CommandLine: 'x a&b\\c' }, true],
  ['windows', '[CommandLine]', sysmon, 1, { CommandLine: 'x' }, false],
  ['', '{ EventID: 1, Image: a }', sysmon, 1, { Image: 'a' }, true],
])('%s: %s, in every shape of %j %d', (source, search, origin, id, data, expected) => {
  const verdicts = shapesOf(origin, id, data).map((log) => matches(source, search, log));
  expect(verdicts).toEqual(Array(4).fill(expected));
});

const syslog = (rest) => `Mar 14 09:00:00 elm-02 ${rest}`;
const sshd = syslog('sshd[7]: Failed password for root from 192.0.2.9 port 4000 ssh2');
const execve = 'type=EXECVE msg=audit(1773478800.1:7): argc=2 a0="curl" a1=612062';
const access = (target) =>
  `192.0.2.9 - - [14/Mar/2026:09:00:00 +0000] "GET ${target} HTTP/1.1" 200 5 "-" "curl/8"`;
const cloudTrail = {
  eventVersion: '1.08',
  eventTime: '2026-03-14T09:00:00Z',
  eventSource: 's3.amazonaws.com',
  eventName: 'PutBucketVersioning',
  userIdentity: { type: 'Root' },
  requestParameters: { VersioningConfiguration: { Status: 'Suspended' } },
};
const wmi = {
  Event: {
    System: { EventID: 5858, Channel: 'Microsoft-Windows-WMI-Activity/Operational' },
    UserData: { Operation_ClientFailure: { Operation: 'ClearEventLog' } },
  },
};
const audit = {
  activityDateTime: '2026-03-14T09:00:00Z',
  activityDisplayName: 'Add user',
  loggedByService: 'Core Directory',
  category: 'UserManagement',
  result: 'success',
  initiatedBy: {},
  targetResources: [{ type: 'User' }],
};
const mailbox = {
  CreationTime: '2026-03-14T09:00:00',
  Id: '1',
  RecordType: 1,
  OrganizationId: 'o',
  UserId: 'u',
  Workload: 'Exchange',
  Operation: 'New-InboxRule',
  Parameters: [{ Name: 'ForwardTo' }],
};

const beat = ([provider_name, channel], event_id, rest) => ({
  winlog: { provider_name, channel, event_id },
  ...rest,
});
const remoteHost = { title: 'ServerRemoteHost', command_line: 'wsmprovhost.exe' };
const invocation_details = [
  { type: 'CommandInvocation', related_command: 'Get-Item', value: '"Get-Item"' },
  { type: 'ParameterBinding', related_command: 'Get-Item', name: '"Path"', value: '"a"' },
];
const iis = {
  'cs-uri-stem': '/a',
  'cs-uri-query': '-',
  'cs(Referer)': '-',
  'cs(User-Agent)': 'a+b',
};
const call = (rest) => `type=SYSCALL msg=audit(1773478800.1:7): ${rest}`;
const path = (type) => `type=PATH msg=audit(1773478800.1:7): name="/etc/a" nametype=${type}`;
const relayedCisco = syslog('12: Mar 14 09:00:00.1: %SYS-5-CONFIG_I: Configured');
const request = (vendor) => `CEF:0|${vendor}|P|1|1|n|1|request=/a requestMethod=GET`;

test.each([
  [
    'windows/ps_classic_start',
    '{ Data|contains|all: [HostName=ServerRemoteHost, EngineVersion=2.] }',
    beat(['PowerShell', 'Windows PowerShell'], 400, {
      process: remoteHost,
      powershell: { engine: { version: '2.0' } },
    }),
    undefined,
    true,
  ],
  [
    'windows/ps_module',
    `{ ContextInfo|contains: ' = ServerRemoteHost ', Payload|contains: '(Get-Item): name="Path"; value="a"' }`,
    beat(operational('PowerShell'), 4103, {
      process: remoteHost,
      powershell: { command: { invocation_details } },
    }),
    undefined,
    true,
  ],
  [
    'windows/network_connection',
    "{ DestinationIsIpv6: 'false' }",
    beat(sysmon, 3, { destination: { ip: '192.0.2.1' } }),
    undefined,
    true,
  ],
  [
    'windows/create_remote_thread',
    "{ StartModule: '' }",
    { SourceName: sysmon[0], Channel: sysmon[1], EventID: 8 },
    undefined,
    true,
  ],
  ['linux//auditd', '{ SYSCALL: socket }', call('arch=c000003e syscall=41'), undefined, true],
  ['linux//auditd', '{ SYSCALL: socket }', call('arch=c00000b7 syscall=198'), undefined, true],
  ['linux//auditd', '{ SYSCALL: socket }', call('arch=40000003 syscall=41'), undefined, false],
  ['linux/file_event', '{ TargetFilename: /etc/a }', path('CREATE'), undefined, true],
  ['linux/file_event', '{ TargetFilename: /etc/a }', path('NORMAL'), undefined, false],
  ['linux//sshd', '[Failed]', sshd.slice(sshd.indexOf('Failed')), undefined, true],
  ['linux', '[Security]', syslog('MSWinEventLog\t1\tSecurity'), undefined, false],
  ['linux', '[Configured]', relayedCisco, undefined, false],
  ['cisco//syslog', '[Configured]', relayedCisco, undefined, true],
  ['cisco//syslog', '[Built]', syslog('%ASA-6-302013: Built'), undefined, true],
  ['linux', '[Configured]', syslog('sshd[7]: %SYS-5-CONFIG_I: Configured'), undefined, true],
  [
    'fortigate//event',
    '{ action: Add }',
    'devid=FG1 logid=0100044547 type=event action=Add',
    undefined,
    true,
  ],
  [
    '/webserver',
    '{ cs-uri-query: null, cs-referer: null, cs-user-agent: a b }',
    iis,
    undefined,
    true,
  ],
  ['/webserver', '{ cs-uri-query: null }', access('/a'), undefined, true],
  ['/webserver', '{ cs-uri-query: null }', access('/a?b'), undefined, false],
  [
    '/proxy',
    '{ cs-uri: /a, c-uri|startswith: http }',
    `${access('http://h/a')} TCP_MISS:HIER_DIRECT`,
    undefined,
    true,
  ],
  ['/proxy', '{ c-uri: /a }', { 'c-uri': 'http://h/a' }, undefined, true],
  ['/proxy', '[GET]', request('Zscaler'), undefined, true],
  ['/proxy', "{ c-useragent: '' }", access('/').replace('curl/8', '-'), 'proxy', true],
  ['/proxy', "{ c-useragent: '' }", access('/').replace(/ "-".*/, ''), 'proxy', false],
  [
    'm365//audit',
    '{ RequestType: b }',
    {
      ...mailbox,
      ExtendedProperties: [
        { Name: 'UserAgent', Value: 'a' },
        { Name: 'RequestType', Value: 'b' },
      ],
    },
    undefined,
    true,
  ],
  ['/proxy', '[GET]', request('F5'), undefined, false],
  ['/webserver', '[GET]', request('F5'), undefined, true],
  ['/dns', '{ query: a.example }', { dns: { rrname: 'a.example' } }, undefined, true],
  ['/firewall', '{ dst_ip: 10.0.0.1 }', { dst_ip: '10.0.0.1', action: 'accept' }, undefined, true],
  ['windows//wmi', '{ Operation: ClearEventLog }', wmi, undefined, true],
  ['windows', '[Failed]', sshd, 'windows-event', false],
  ['linux', '[Failed]', sshd, undefined, true],
  ['linux//sshd', '[Failed]', sshd, undefined, true],
  ['linux//auth', '[Failed]', sshd, 'our servers', true],
  ['linux//cron', '[Failed]', sshd, undefined, false],
  ['linux//cron', '[REPLACE]', syslog('crontab[7]: (root) REPLACE (root)'), undefined, true],
  [
    'linux//sudo',
    "{ USER: '#-*' }",
    syslog('sudo: mira : TTY=pts/0 ; PWD=/ ; USER=#-1 ; COMMAND=/bin/sh'),
    undefined,
    true,
  ],
  ['linux//auditd', "{ type: EXECVE, a1: 'a b' }", execve, undefined, true],
  ['linux//auditd', "['curl a b']", execve, undefined, true],
  [
    'linux/process_creation',
    '{ Image|endswith: /curl, CommandLine: curl a b }',
    execve,
    undefined,
    true,
  ],
  ['linux', '[Failed]', sshd, 'cisco', false],
  ['cisco//aaa', '[Failed]', sshd, 'cisco', true],
  ['cisco//aaa', '[Failed]', sshd, 'cisco:bgp', false],
  ['okta', '[x]', syslog('okta[7]: x'), undefined, false],
  [
    'aws//cloudtrail',
    '{ requestParameters|contains: Suspended, errorCode: null }',
    cloudTrail,
    undefined,
    true,
  ],
  ['okta//okta', '[Root]', cloudTrail, 'okta', false],
  [
    'azure//auditlogs',
    '{ OperationName: Add user, Status: Success, TargetResources.Type: User }',
    audit,
    undefined,
    true,
  ],
  [
    'azure//auditlogs',
    '{ properties.message: Add user, Category: UserManagement }',
    {
      time: audit.activityDateTime,
      category: 'AuditLogs',
      operationName: 'Add user',
      resourceId: '/tenants/t',
      properties: audit,
    },
    undefined,
    true,
  ],
  ['azure//signinlogs', '[user]', audit, undefined, false],
  ['m365//audit', '{ Parameters|contains: ForwardTo }', mailbox, undefined, true],
  [
    'm365//exchange',
    '{ eventSource: Exchange, eventName: New-InboxRule }',
    mailbox,
    undefined,
    true,
  ],
  ['m365//threat_management', '[Exchange]', mailbox, undefined, false],
  [
    '/webserver',
    "{ cs-uri-stem: /a.php, cs-uri-query: 'x=1', sc-status: 200, cs-user-agent: curl/* }",
    access('/a.php?x=1'),
    undefined,
    true,
  ],
  [
    '/webserver',
    '{ cs-uri-query|contains: /a.php, cs-referer: null }',
    access('http://h/a.php?x=1'),
    undefined,
    true,
  ],
  ['/proxy', '[GET]', access('/'), undefined, false],
  [
    '/proxy',
    '{ cs-host: h.example, c-uri-extension: exe }',
    access('http://h.example:81/a.exe?x'),
    'proxy',
    true,
  ],
  ['/webserver', '[GET]', access('http://h.example/'), 'proxy', false],
  [
    '//nginx',
    '[signal]',
    '2026/03/14 09:00:00 [alert] 7#7: worker exited on signal 11',
    undefined,
    true,
  ],
  [
    '//apache',
    '[signal]',
    '2026/03/14 09:00:00 [alert] 7#7: worker exited on signal 11',
    undefined,
    false,
  ],
  ['/dns', '{ query: a.example }', { dns: { question: { name: 'a.example' } } }, undefined, true],
  ['/dns', '{ record_type: TXT }', { _path: 'dns', qtype_name: 'TXT' }, 'zeek', true],
  ['zeek//rdp', '[TXT]', { _path: 'dns', qtype_name: 'TXT' }, 'zeek', false],
  [
    '/firewall',
    '{ dst_port: 23, blocked: false }',
    'CEF:0|V|P|1|1|n|1|src=10.0.0.1 dst=10.0.0.2 dpt=23 act=allow',
    undefined,
    true,
  ],
  ['okta//okta', '{ eventtype: x }', { eventType: 'x' }, 'okta', true],
  ['okta//okta', '{ eventType: x }', { eventType: 'x' }, undefined, false],
  [
    'gcp//gcp.audit',
    '{ data.protoPayload.serviceName: s, gcp.audit.method_name: m }',
    { protoPayload: { serviceName: 's', methodName: 'm' } },
    'gcp',
    true,
  ],
  [
    'macos/process_creation',
    '{ Image: /bin/sh }',
    {
      event: { category: ['process'], type: ['start'] },
      process: { executable: '/bin/sh' },
      host: { os: { type: 'macos' } },
    },
    undefined,
    true,
  ],
  ['windows/process_creation', '{ Image: a }', { Image: 'a' }, 'windows:process_creation', true],
])('%s: %s (%#)', (source, search, log, sourceType, expected) => {
  expect(matches(source, search, log, sourceType)).toBe(expected);
});
