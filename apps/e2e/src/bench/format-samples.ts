import type { Format } from '@guardianx/contracts';
import type { ParseContext } from '@guardianx/parsers';
import type { Random } from '../random';
import { activities, type Activity } from './activities';
import { drawActor, type Actor } from './company';

type Draw = (random: Random, time: Date) => string[];

export interface FormatSample {
  name: string;
  /** What the logs must be detected as, or the row would measure something else. */
  format: Format;
  dataset?: string;
  context?: Partial<ParseContext>;
  draw: Draw;
}

interface Facts extends Actor {
  port: number;
  id: string;
  iso: string;
  ms: number;
}

const each =
  (write: (facts: Facts) => string | object): Draw =>
  (random, time) => {
    const [port, id] = [random.between(32_768, 60_999), random.hex(32)];
    const log = write({
      ...drawActor(random),
      port,
      id,
      iso: time.toISOString(),
      ms: time.getTime(),
    });
    return [typeof log === 'string' ? log : JSON.stringify(log)];
  };

/** The lines that the whole path's benchmark sends from these sources, in the same proportions. */
function from(...names: Activity['source'][]): Draw {
  const weighted = activities
    .filter(({ source }) => names.includes(source))
    .flatMap((activity) => Array<Activity>(activity.weight).fill(activity));
  return (random, time) =>
    weighted[random.between(0, weighted.length - 1)]
      ?.lines(drawActor(random), random)
      .map((line) => line(time)) ?? [];
}

const failedPassword = ({ user, ip, port }: Facts) =>
  `Failed password for ${user} from ${ip} port ${port} ssh2`;
const sshd = (facts: Facts) =>
  `<38>Mar 14 ${facts.iso.slice(11, 19)} ${facts.host} sshd[${facts.pid}]: ${failedPassword(facts)}`;

const logon = ({ user, ip, port, host, pid }: Facts) => ({
  SubjectUserSid: 'S-1-5-18',
  SubjectUserName: `${host}$`,
  SubjectDomainName: 'CORP',
  TargetUserSid: `S-1-5-21-1004336348-1177238915-682003330-${pid}`,
  TargetUserName: user,
  TargetDomainName: 'CORP',
  TargetLogonId: `0x${pid.toString(16)}`,
  LogonType: '3',
  LogonProcessName: 'NtLmSsp',
  AuthenticationPackageName: 'NTLM',
  WorkstationName: host,
  ProcessId: '0x2bc',
  ProcessName: 'C:\\Windows\\System32\\lsass.exe',
  IpAddress: ip,
  IpPort: String(port),
});
const provider = 'Microsoft-Windows-Security-Auditing';

const windowsXml = (facts: Facts) =>
  `<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'><System><Provider Name='${provider}'/>` +
  `<EventID>4624</EventID><Level>0</Level><TimeCreated SystemTime='${facts.iso}'/>` +
  `<EventRecordID>${facts.pid}</EventRecordID><Channel>Security</Channel><Computer>${facts.host}</Computer></System>` +
  `<EventData>${Object.entries(logon(facts))
    .map(([name, value]) => `<Data Name='${name}'>${value}</Data>`)
    .join('')}</EventData></Event>`;

const winlogbeat = (facts: Facts) => ({
  '@timestamp': facts.iso,
  winlog: {
    provider_name: provider,
    event_id: 4624,
    channel: 'Security',
    computer_name: facts.host,
    record_id: facts.pid,
    event_data: logon(facts),
  },
});

const cloudTrail = ({ iso, user, ip, id }: Facts) => ({
  eventVersion: '1.08',
  userIdentity: {
    type: 'IAMUser',
    arn: `arn:aws:iam::111122223333:user/${user}`,
    accountId: '111122223333',
    userName: user,
  },
  eventTime: iso,
  eventSource: 's3.amazonaws.com',
  eventName: 'GetObject',
  awsRegion: 'eu-west-1',
  sourceIPAddress: ip,
  userAgent: 'aws-cli/2.15.0',
  requestParameters: { bucketName: 'reports', key: `${user}/${id}.csv` },
  eventID: id,
  eventType: 'AwsApiCall',
  recipientAccountId: '111122223333',
});

const office365 = ({ iso, user, ip, id }: Facts) => ({
  Id: id,
  CreationTime: iso.slice(0, 19),
  OrganizationId: '0b0b0b0b-0000-4000-8000-000000000001',
  RecordType: 6,
  Workload: 'SharePoint',
  Operation: 'FileAccessed',
  UserId: `${user}@example.com`,
  ClientIP: ip,
  ObjectId: `https://example.sharepoint.com/sites/${user}/${id}.docx`,
});

export const formatSamples: FormatSample[] = [
  { name: 'Syslog: sshd', format: 'syslog', draw: each(sshd) },
  { name: 'Syslog: mixed', format: 'syslog', draw: from('servers', 'firewall', 'network') },
  {
    name: 'CEF in syslog',
    format: 'cef',
    draw: each(
      ({ iso, ms, host, ip, port, user }) =>
        `<134>Mar 14 ${iso.slice(11, 19)} ${host} CEF:0|Acme|Wall|3.1|210|Connection blocked|5|rt=${ms} src=${ip} ` +
        `spt=${port} dst=10.0.0.8 dpt=443 proto=TCP act=deny suser=${user} cs1Label=Rule cs1=Outer wall`,
    ),
  },
  {
    name: 'LEEF',
    format: 'leef',
    draw: each(
      ({ ms, ip, port, user }) =>
        `LEEF:2.0|Acme|Wall|3.1|DENY|^|devTime=${ms}^src=${ip}^srcPort=${port}^dst=10.0.0.8^dstPort=443^proto=TCP^sev=5^usrName=${user}`,
    ),
  },
  {
    name: 'key=value',
    format: 'key-value',
    draw: each(
      ({ iso, host, ip, port, user }) =>
        `date=${iso.slice(0, 10)} time=${iso.slice(11, 19)} devname="${host}" level="notice" srcip=${ip} ` +
        `srcport=${port} dstip=10.0.0.8 dstport=443 proto=6 action="accept" user="${user}"`,
    ),
  },
  {
    name: 'auditd',
    format: 'key-value',
    draw: each(
      ({ ms, pid, uid }) =>
        `type=SYSCALL msg=audit(${(ms / 1000).toFixed(3)}:${pid}): arch=c000003e syscall=59 success=yes exit=0 ` +
        `ppid=1 pid=${pid} auid=${uid} uid=${uid} gid=${uid} tty=pts0 comm="ls" exe="/usr/bin/ls" key="run"`,
    ),
  },
  {
    name: 'CSV',
    format: 'csv',
    context: { header: 'Time,Source IP,User,Computer,Action,Result,Message' },
    draw: each(
      ({ iso, ip, user, host }) => `${iso},${ip},${user},${host},Login,Success,"Signed in, by key"`,
    ),
  },
  { name: 'Access log', format: 'access-log', draw: from('web-access') },
  { name: 'JSON', format: 'json', draw: from('applications') },
  {
    name: "sshd in a shipper's JSON",
    format: 'syslog',
    draw: each((facts) => ({ log: sshd(facts), stream: 'stdout', time: facts.iso })),
  },
  { name: 'Windows XML', format: 'windows-xml', dataset: 'windows.event', draw: each(windowsXml) },
  { name: 'Windows JSON', format: 'json', dataset: 'windows.event', draw: each(winlogbeat) },
  { name: 'CloudTrail', format: 'json', dataset: 'aws.cloudtrail', draw: each(cloudTrail) },
  { name: 'Office 365', format: 'json', dataset: 'office365.activity', draw: each(office365) },
  {
    name: 'Raw',
    format: 'raw',
    draw: each(({ iso, user, ip }) => `${iso} INFO door opened by ${user} at ${ip}`),
  },
  {
    name: 'Raw, with an extractor',
    format: 'raw',
    context: { extractors: [String.raw`by (?<user.name>\w+) at (?<source.ip>\S+)`] },
    draw: each(({ iso, user, ip }) => `${iso} INFO door opened by ${user} at ${ip}`),
  },
];
