import { readIp } from '../../../address';
import type { Reading } from '../../../reading';
import { set } from '../../fields';
import { family, type Data, type Names, type Table } from './table';

const actor: Names = {
  ProcessGuid: 'process.entity_id',
  ProcessId: 'process.pid',
  Image: 'process.executable',
  User: 'user.account',
  RuleName: 'rule.name',
};

const versionInfo = (owner: string): Names => ({
  Hashes: `${owner}.hashes`,
  OriginalFileName: `${owner}.pe.original_file_name`,
  Company: `${owner}.pe.company`,
  Product: `${owner}.pe.product`,
  Description: `${owner}.pe.description`,
  FileVersion: `${owner}.pe.file_version`,
});

const newProcess: Names = {
  ...versionInfo('process'),
  CommandLine: 'process.command_line',
  CurrentDirectory: 'process.working_directory',
  ParentProcessGuid: 'process.parent.entity_id',
  ParentProcessId: 'process.parent.pid',
  ParentImage: 'process.parent.executable',
  ParentCommandLine: 'process.parent.command_line',
};

/** Where one process reaches into another, `process` is the one that does it. */
const reaching: Names = {
  SourceProcessId: 'process.pid',
  SourceImage: 'process.executable',
  SourceUser: 'user.account',
  RuleName: 'rule.name',
};

const loaded: Names = { ImageLoaded: 'file.path', ...versionInfo('file') };
const hashed: Names = { Hashes: 'file.hashes' };

const connection: Names = {
  Protocol: 'network.transport',
  SourceIp: 'source.ip',
  SourcePort: 'source.port',
  SourceHostname: 'source.domain',
  DestinationIp: 'destination.ip',
  DestinationPort: 'destination.port',
  DestinationHostname: 'destination.domain',
};

function readNetwork(data: Data, { fields }: Reading): void {
  const initiated = data.get('Initiated')?.toLowerCase();
  if (initiated) fields['network.direction'] = initiated === 'true' ? 'outbound' : 'inbound';
  // `type:  5 edge.example.com;::ffff:192.0.2.1;`
  const answers = data.get('QueryResults')?.split(';') ?? [];
  const addresses = answers.flatMap((answer) => readIp(answer) ?? []);
  if (addresses.length > 0) set(fields, 'dns.resolved_ip', addresses);
}

function readKeyChange(data: Data, { fields }: Reading): void {
  const change = data.get('EventType');
  if (change?.startsWith('Create')) fields['event.type'] = 'creation';
  if (change?.startsWith('Delete')) fields['event.type'] = 'deletion';
}

export const sysmon: Table = [
  ...family(
    { kind: 'process', names: actor, about: ['process.command_line|process.executable'] },
    {
      1: ['process_created', 'start', undefined, newProcess],
      5: ['process_ended', 'end'],
      9: ['raw_disk_read', 'access', 'low'],
      24: ['clipboard_changed', 'info'],
      25: ['process_tampering', 'change', 'high'],
    },
  ),
  ...family(
    { kind: 'process', names: reaching, about: ['process.executable', 'TargetImage'] },
    {
      8: ['remote_thread_created', 'change', 'medium', { SourceProcessGuid: 'process.entity_id' }],
      10: ['process_accessed', 'access', 'low', { SourceProcessGUID: 'process.entity_id' }],
    },
  ),
  ...family(
    {
      kind: 'network',
      names: actor,
      about: ['process.name', 'destination.ip', 'dns.question.name'],
      refine: readNetwork,
    },
    {
      3: ['network_connection', 'connection', undefined, connection],
      22: ['dns_query', 'protocol', undefined, { QueryName: 'dns.question.name' }],
    },
  ),
  ...family(
    { kind: 'driver', names: loaded, about: ['file.path'] },
    { 6: ['driver_loaded', 'start', 'low'] },
  ),
  ...family(
    { kind: 'library', names: { ...actor, ...loaded }, about: ['process.name', 'file.path'] },
    { 7: ['image_loaded', 'start'] },
  ),
  ...family(
    { kind: 'file', names: { ...actor, TargetFilename: 'file.path' }, about: ['file.path'] },
    {
      2: ['file_time_changed', 'change', 'low'],
      11: ['file_created', 'creation'],
      15: ['file_stream_created', 'creation', undefined, { Hash: 'file.hashes' }],
      '23 26': ['file_deleted', 'deletion', undefined, hashed],
      27: ['executable_blocked', 'denied', 'medium', hashed],
      28: ['shredding_blocked', 'denied', 'medium', hashed],
      29: ['executable_created', 'creation', 'low', hashed],
    },
  ),
  ...family(
    {
      kind: 'process',
      names: { ...actor, PipeName: 'file.name' },
      about: ['process.name', 'file.name'],
    },
    { 17: ['pipe_created', 'info'], 18: ['pipe_connected', 'info'] },
  ),
  ...family(
    {
      kind: 'registry',
      names: { ...actor, TargetObject: 'registry.path' },
      about: ['registry.path'],
      refine: readKeyChange,
    },
    {
      12: ['registry_key_changed', 'change'],
      13: ['registry_value_set', 'change', undefined, { Details: 'registry.data.strings' }],
      14: ['registry_key_renamed', 'change'],
    },
  ),
  ...family(
    { kind: 'configuration', about: ['Name', 'Consumer', 'State', 'Configuration', 'Description'] },
    {
      4: ['sysmon_state_changed', 'change', 'low'],
      16: ['sysmon_configuration_changed', 'change', 'medium'],
      19: ['wmi_filter_changed', 'change', 'medium', { User: 'user.account' }],
      20: ['wmi_consumer_changed', 'change', 'medium', { User: 'user.account' }],
      21: ['wmi_binding_changed', 'change', 'medium', { User: 'user.account' }],
      255: ['sysmon_error', 'error', 'medium'],
    },
  ),
];
