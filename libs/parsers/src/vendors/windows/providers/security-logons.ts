import type { Fields } from '@guardianx/contracts';
import type { Reading } from '../../../reading';
import { numberOf, set } from '../../fields';
import { readMessageLines } from './from-message';
import { caller, peer, subject } from './security-names';
import { family, type Data, type Names, type Table } from './table';

/** In a logon the subject is only the service that asked. The user is the target. */
const account: Names = {
  TargetUserName: 'user.name',
  TargetDomainName: 'user.domain',
  TargetUserSid: 'user.id',
  TargetSid: 'user.id',
};

const logonTypes: Partial<Record<number, string>> = {
  0: 'System',
  2: 'Interactive',
  3: 'Network',
  4: 'Batch',
  5: 'Service',
  7: 'Unlock',
  8: 'NetworkCleartext',
  9: 'NewCredentials',
  10: 'RemoteInteractive',
  11: 'CachedInteractive',
  12: 'CachedRemoteInteractive',
  13: 'CachedUnlock',
};

/** Kerberos result codes, then NT status codes. */
const reasons = new Map([
  [0x6, 'unknown user'],
  [0x7, 'unknown service'],
  [0xc, 'refused by policy'],
  [0x12, 'account disabled, expired or locked'],
  [0x17, 'password expired'],
  [0x18, 'wrong password'],
  [0x20, 'ticket expired'],
  [0x25, 'clocks too far apart'],
  [0xc0000064, 'unknown user'],
  [0xc000006a, 'wrong password'],
  [0xc000006d, 'unknown user or wrong password'],
  [0xc000006f, 'outside the allowed hours'],
  [0xc0000070, 'workstation not allowed'],
  [0xc0000071, 'password expired'],
  [0xc0000072, 'account disabled'],
  [0xc0000133, 'clocks too far apart'],
  [0xc000015b, 'logon type not granted'],
  [0xc0000193, 'account expired'],
  [0xc0000224, 'password must be changed'],
  [0xc0000234, 'account locked'],
]);

/** Kerberos, and whoever types a principal name, write `mira@LARCH.EXAMPLE` for the user `mira`. */
function dropRealm(fields: Fields, name = ''): void {
  const at = name.lastIndexOf('@');
  if (at <= 0) return;
  fields['user.name'] = name.slice(0, at);
  if (!('user.domain' in fields)) set(fields, 'user.domain', name.slice(at + 1));
}

function readLogon(data: Data, { fields }: Reading): void {
  dropRealm(fields, data.get('TargetUserName'));
  const status = numberOf(data.get('Status'));
  const reason = reasons.get(numberOf(data.get('SubStatus')) ?? 0) ?? reasons.get(status ?? 0);
  set(fields, 'winlog.logon.type', logonTypes[numberOf(data.get('LogonType')) ?? -1]);
  set(fields, 'event.reason', reason);
  // One id stands for both results of a Kerberos or NTLM request.
  if (status !== undefined) fields['event.outcome'] ??= status === 0 ? 'success' : 'failure';
}

const logon = {
  kind: 'authentication' as const,
  names: { ...account, ...peer, ...caller, WorkstationName: 'source.domain' },
  about: ['event.reason'],
  refine: readLogon,
};

/** A VPN's stations are addresses. Those of a wireless network are not, and become `.address`. */
const radius: Names = {
  ...subject,
  CallingStationID: 'source.ip',
  CalledStationID: 'destination.ip',
  ClientIPAddress: 'observer.ip',
  Reason: 'event.reason',
};
const session: Names = {
  AccountName: 'user.name',
  AccountDomain: 'user.domain',
  ClientAddress: 'source.ip',
  ClientName: 'source.domain',
};

/**
 * One wrong password is a 4625 where it was typed, and a 4771 or 4776 where it was checked. Only
 * the logon is `start`, so that attempts count once.
 */
export const logonEvents: Table = [
  ...family({ ...logon, outcome: 'success' }, { 4624: ['logon', 'start'] }),
  ...family(
    { ...logon, outcome: 'failure' },
    { 4625: ['logon', 'start', 'medium'], 4771: ['kerberos_preauthentication', 'info', 'medium'] },
  ),
  ...family(logon, {
    '4768 4772': ['kerberos_authentication', 'info'],
    '4769 4773': ['kerberos_service_ticket', 'info', undefined, { ServiceName: 'service.name' }],
    4770: ['kerberos_ticket_renewal', 'info', undefined, { ServiceName: 'service.name' }],
    '4776 4777': ['ntlm_authentication', 'info', undefined, { Workstation: 'source.domain' }],
  }),
  ...family(
    { kind: 'authentication', about: ['user.effective.name', 'event.reason'] },
    {
      4648: [
        'logon_with_explicit_credentials',
        'info',
        'low',
        {
          ...subject,
          ...peer,
          ...caller,
          TargetUserName: 'user.effective.name',
          TargetDomainName: 'user.effective.domain',
          TargetServerName: 'destination.domain',
        },
      ],
      4649: ['replay_attack_detected', 'info', 'high', subject],
      '6272 6278': ['network_policy_access', 'info', undefined, radius],
      '6273 6274': ['network_policy_access', 'info', 'medium', radius],
    },
  ),
  ...family(
    { kind: 'authentication', names: session, outcome: 'failure', refine: readMessageLines },
    { 4825: ['remote_desktop_access', 'info', 'medium'] },
  ),
  ...family(
    { kind: 'session', names: { ...account, ...session }, refine: readLogon },
    {
      '4634 4647': ['logoff', 'end'],
      4778: ['session_reconnected', 'start'],
      4779: ['session_disconnected', 'end'],
      4800: ['workstation_locked', 'info'],
      4801: ['workstation_unlocked', 'info'],
    },
  ),
  ...family(
    { kind: 'iam', category: 'Authorization', names: { ...subject, ...caller } },
    {
      4672: ['privileges_assigned', 'admin'],
      '4673 4674': ['privilege_use', 'admin'],
      4703: ['token_right_adjusted', 'change'],
      4964: ['special_group_logon', 'admin', 'low', account],
    },
  ),
];
