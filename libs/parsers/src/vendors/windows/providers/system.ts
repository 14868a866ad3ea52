import { readMessageLines } from './from-message';
import { subject } from './security-names';
import { family } from './table';

export const eventLog = family(
  { kind: 'configuration', names: subject, about: ['Channel'], refine: readMessageLines },
  {
    '104 1102': ['log_cleared', 'deletion', 'high'],
    1100: ['logging_stopped', 'change', 'low'],
    1104: ['log_full', 'error', 'high'],
    1105: ['log_archived', 'info'],
    1108: ['logging_error', 'error', 'medium'],
  },
);

export const startAndStop = family(
  { kind: 'host' },
  {
    6005: ['windows_started', 'start'],
    6006: ['windows_stopped', 'end'],
    6008: ['unexpected_shutdown', 'end', 'medium'],
  },
);

export const shutdown = family(
  { kind: 'host', names: { param7: 'user.account' }, about: ['param5', 'param3'] },
  { 1074: ['shutdown_requested', 'end', 'low'] },
);

export const power = family({ kind: 'host' }, { 41: ['unexpected_shutdown', 'end', 'medium'] });

const service = { param1: 'service.name' };

export const services = family(
  { kind: 'configuration', about: ['service.name', 'ImagePath', 'param2', 'param3'] },
  {
    7000: ['service_start_error', 'error', 'medium', service],
    '7031 7034': ['service_crashed', 'error', 'medium', service],
    7036: ['service_state_changed', 'info', undefined, service],
    7040: ['service_start_type_changed', 'change', 'low', service],
    7045: ['service_installed', 'creation', 'medium', { ServiceName: 'service.name' }],
  },
);

export const tasks = family(
  { kind: 'configuration', about: ['TaskName'] },
  {
    106: ['task_created', 'creation', 'medium', { UserContext: 'user.account' }],
    140: ['task_changed', 'change', 'low', { UserName: 'user.account' }],
    141: ['task_deleted', 'deletion', 'low', { UserName: 'user.account' }],
  },
);

export const defender = [
  ...family(
    {
      kind: 'malware',
      names: { 'Threat Name': 'rule.name', 'Detection User': 'user.account' },
      about: ['rule.name', 'Path'],
    },
    {
      '1006 1015 1116': ['malware_detected', 'info', 'high'],
      '1007 1117': ['malware_handled', 'info', 'medium'],
      '1008 1118 1119': ['malware_not_removed', 'info', 'critical'],
    },
  ),
  ...family(
    { kind: 'configuration', category: 'Malware', about: ['New Value'] },
    {
      '5001 5010 5012': ['antivirus_disabled', 'change', 'high'],
      5007: ['antivirus_settings_changed', 'change', 'low'],
    },
  ),
];

export const fileServer = family(
  { kind: 'authentication', outcome: 'failure', refine: readMessageLines },
  {
    551: [
      'smb_authentication',
      'info',
      'low',
      { UserName: 'user.account', ClientName: 'source.address' },
    ],
  },
);

export const keyDistribution = family(
  { kind: 'authentication', names: { AccountName: 'user.name' }, about: ['Subject'] },
  { '39 40 41': ['weak_certificate_mapping', 'info', 'medium'] },
);
