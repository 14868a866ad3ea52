import type { WindowsEvent } from '../event';
import { federation } from './federation';
import { classicPowerShell, powerShell } from './powershell';
import { accountEvents } from './security-accounts';
import { activityEvents } from './security-activity';
import { logonEvents } from './security-logons';
import { sysmon } from './sysmon';
import * as system from './system';
import type { EventKind, Table } from './table';

/** Each provider, and the channel that is its alone. An id means nothing without its provider. */
const providers: [name: string, table: Table, channel?: string][] = [
  ['Microsoft-Windows-Security-Auditing', [...logonEvents, ...accountEvents, ...activityEvents]],
  ['Microsoft-Windows-Sysmon', sysmon, 'Microsoft-Windows-Sysmon/Operational'],
  ['Linux-Sysmon', sysmon],
  ['Microsoft-Windows-PowerShell', powerShell, 'Microsoft-Windows-PowerShell/Operational'],
  ['PowerShellCore', powerShell, 'PowerShellCore/Operational'],
  ['PowerShell', classicPowerShell, 'Windows PowerShell'],
  ['Microsoft-Windows-Eventlog', system.eventLog],
  ['AD FS Auditing', federation],
  ['Microsoft-Windows-SMBServer', system.fileServer],
  ['Microsoft-Windows-Kerberos-Key-Distribution-Center', system.keyDistribution],
  ['EventLog', system.startAndStop],
  ['User32', system.shutdown],
  ['Microsoft-Windows-Kernel-Power', system.power],
  ['Service Control Manager', system.services],
  ['Microsoft-Windows-TaskScheduler', system.tasks, 'Microsoft-Windows-TaskScheduler/Operational'],
  [
    'Microsoft-Windows-Windows Defender',
    system.defender,
    'Microsoft-Windows-Windows Defender/Operational',
  ],
];

const byProvider = new Map(providers.map(([name, table]) => [name.toLowerCase(), new Map(table)]));
const byChannel = new Map([
  ...providers.flatMap(([, table, channel]) =>
    channel ? [[channel.toLowerCase(), new Map(table)] as const] : [],
  ),
  ['security', new Map([...logonEvents, ...accountEvents, ...activityEvents, ...system.eventLog])],
]);

/** The channel decides only for an event that names no provider. */
export function findEventKind({ provider, channel, id }: WindowsEvent): EventKind | undefined {
  const table = provider
    ? byProvider.get(provider.toLowerCase())
    : byChannel.get(channel?.toLowerCase() ?? '');
  return table?.get(id);
}

export const isSysmon = ({ provider, channel }: WindowsEvent): boolean =>
  (provider ?? channel ?? '').includes('Sysmon');
