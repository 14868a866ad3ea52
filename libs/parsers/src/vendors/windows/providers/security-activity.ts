import type { Reading } from '../../../reading';
import { numberOf, set, setField } from '../../fields';
import { classify } from '../../meaning';
import { caller, peer, subject } from './security-names';
import { family, type Data, type Names, type Table } from './table';

/** `ProcessId` is the creator's, and the target is whom the new process runs as. */
const newProcess: Names = {
  NewProcessName: 'process.executable',
  NewProcessId: 'process.pid',
  CommandLine: 'process.command_line',
  ParentProcessName: 'process.parent.executable',
  ProcessId: 'process.parent.pid',
  TargetUserName: 'user.effective.name',
  TargetDomainName: 'user.effective.domain',
  TargetUserSid: 'user.effective.id',
};

/** An access mask's bits, in the order in which they decide the type. */
const accessTypes: [bits: number, type: string][] = [
  [0x10000, 'deletion'],
  [0x6, 'change'],
  [0x1, 'access'],
];

/** Looking at a file's attributes is not reading it. */
function typeOfAccess(data: Data): string {
  const mask = numberOf(data.get('AccessMask')) ?? 0;
  return accessTypes.find(([bits]) => mask & bits)?.[1] ?? 'info';
}

function readObject(data: Data, reading: Reading): void {
  const { fields } = reading;
  const isFile = data.get('ObjectType') === 'File';
  if (!isFile && data.get('ObjectType') !== 'Key') return;
  const used = fields['event.action'] === 'object_access';
  const type = used ? typeOfAccess(data) : String(fields['event.type']);
  classify(reading, [isFile ? 'file' : 'registry', type]);
  setField(fields, isFile ? 'file.path' : 'registry.path', data.get('ObjectName'));
}

function readShare(data: Data, { fields }: Reading): void {
  const [share, file] = [data.get('ShareName'), data.get('RelativeTargetName')];
  if (share === undefined || file === undefined) return;
  setField(fields, 'file.path', `${share}\\${file}`);
  // What is opened on IPC$ is a named pipe, and every logon script reads SYSVOL.
  fields['event.type'] = /\\(IPC\$|SYSVOL|NETLOGON)$/i.test(share) ? 'info' : typeOfAccess(data);
}

const transports: Partial<Record<number, string>> = {
  1: 'icmp',
  6: 'tcp',
  17: 'udp',
  58: 'ipv6-icmp',
};
const directions = new Map([
  ['%%14592', 'inbound'],
  ['Inbound', 'inbound'],
  ['%%14593', 'outbound'],
  ['Outbound', 'outbound'],
]);

function readPacket(data: Data, { fields }: Reading): void {
  set(fields, 'network.transport', transports[numberOf(data.get('Protocol')) ?? -1]);
  set(fields, 'network.direction', directions.get(data.get('Direction') ?? ''));
}

const packet: Names = {
  Application: 'process.executable',
  ProcessID: 'process.pid',
  ProcessId: 'process.pid',
  SourceAddress: 'source.ip',
  SourcePort: 'source.port',
  DestAddress: 'destination.ip',
  DestPort: 'destination.port',
};

export const activityEvents: Table = [
  ...family(
    { kind: 'process', names: subject, about: ['process.command_line|process.executable'] },
    {
      4688: ['process_created', 'start', undefined, newProcess],
      4689: ['process_ended', 'end', undefined, caller],
    },
  ),
  ...family(
    {
      kind: 'iam',
      category: 'Authorization',
      names: { ...subject, ...caller },
      about: ['ObjectName'],
      refine: readObject,
    },
    {
      '4656 4661': ['handle_request', 'info'],
      4658: ['handle_closed', 'info'],
      4660: ['object_deleted', 'deletion'],
      4663: ['object_access', 'access'],
      4670: ['permissions_changed', 'change', 'low'],
      4907: ['object_auditing_changed', 'change', 'low'],
    },
  ),
  ...family(
    {
      kind: 'registry',
      names: { ...subject, ...caller },
      about: ['registry.path', 'registry.value'],
    },
    {
      4657: [
        'registry_value_set',
        'change',
        undefined,
        {
          ObjectName: 'registry.path',
          ObjectValueName: 'registry.value',
          NewValue: 'registry.data.strings',
        },
      ],
    },
  ),
  ...family(
    {
      kind: 'file',
      names: { ...subject, ...peer },
      about: ['file.path|ShareName'],
      refine: readShare,
    },
    {
      5140: ['share_access', 'info'],
      5142: ['share_created', 'creation', 'medium'],
      5143: ['share_changed', 'change', 'low'],
      5144: ['share_deleted', 'deletion', 'low'],
      5145: ['shared_file_access', 'access'],
    },
  ),
  ...family(
    {
      kind: 'configuration',
      names: subject,
      about: ['service.name', 'ServiceFileName', 'TaskName'],
    },
    {
      4697: ['service_installed', 'creation', 'medium', { ServiceName: 'service.name' }],
      4698: ['task_created', 'creation', 'medium'],
      4699: ['task_deleted', 'deletion', 'low'],
      4700: ['task_enabled', 'change', 'low'],
      4701: ['task_disabled', 'change', 'low'],
      4702: ['task_changed', 'change', 'low'],
      4719: ['audit_policy_changed', 'change', 'high'],
      '4715 4817 4906 4908 4912': ['audit_settings_changed', 'change', 'medium'],
      '4902 4904 4905': ['audit_source_changed', 'change'],
      1102: ['log_cleared', 'deletion', 'high'],
    },
  ),
  ...family(
    { kind: 'host', names: subject, about: ['DeviceDescription', 'TargetName', 'KeyName'] },
    {
      4608: ['windows_started', 'start'],
      4616: ['clock_changed', 'change', 'low', caller],
      '4610 4611 4614 4622': ['security_package_loaded', 'info'],
      '5058 5059 5061': ['key_operation', 'access'],
      5376: ['credentials_backed_up', 'access', 'medium'],
      '5379 5381 5382': ['credentials_read', 'access'],
      6416: ['device_attached', 'info', 'low'],
    },
  ),
  ...family(
    {
      kind: 'network',
      names: packet,
      about: ['destination.ip', 'process.name'],
      refine: readPacket,
    },
    {
      '5154 5156 5158': ['firewall_allow', 'allowed'],
      '5031 5152 5155 5157 5159': ['firewall_block', 'denied', 'low'],
    },
  ),
  ...family(
    {
      kind: 'configuration',
      category: 'Network Security',
      names: { RuleName: 'rule.name' },
      about: ['rule.name'],
    },
    {
      4946: ['firewall_rule_added', 'creation', 'low'],
      4947: ['firewall_rule_changed', 'change', 'low'],
      4948: ['firewall_rule_deleted', 'deletion', 'low'],
      '4949 4950 4954': ['firewall_settings_changed', 'change', 'low'],
      5025: ['firewall_stopped', 'change', 'medium'],
    },
  ),
];
