import type { Fields, Severity } from '@guardianx/contracts';
import { composeMessage } from '../../naming/classify';
import { emptyReading, type FormatReader, type Reading } from '../../reading';
import { readTime } from '../../time/read-time';
import { setTyped } from '../../typed-fields';
import { argumentsOf, valuesOf } from './values';

/** As auditd writes it, and as the kernel does when no auditd runs. */
const start =
  /^(?:\[ *[\d.]+\] )?(?:audit: )?(?:node=(\S+) )?type=(\S+) (?:msg=)?audit\(([\d.]+):(\d{1,15})\): ?/;

const typeByNumber = new Map(
  Object.entries({
    1100: 'USER_AUTH',
    1112: 'USER_LOGIN',
    1123: 'USER_CMD',
    1300: 'SYSCALL',
    1302: 'PATH',
    1307: 'CWD',
    1309: 'EXECVE',
    1327: 'PROCTITLE',
    1400: 'AVC',
  }),
);

/** Record types, with their category, ECS category, ECS type and severity. */
const meanings: [string, string, string, string, Severity][] = [
  // PAM reports the attempt, and the program its result. Only one may count as the `start`.
  ['USER_AUTH', 'Authentication', 'authentication', 'start', 'informational'],
  [
    'USER_LOGIN USER_ACCT USER_ERR CRED_ACQ CRED_REFR CRED_DISP',
    'Authentication',
    'authentication',
    'info',
    'informational',
  ],
  ['USER_START LOGIN', 'Authentication', 'session', 'start', 'informational'],
  ['USER_END USER_LOGOUT', 'Authentication', 'session', 'end', 'informational'],
  ['ANOM_LOGIN_FAILURES RESP_ACCT_LOCK', 'Authentication', 'authentication', 'info', 'high'],
  ['USER_CMD', 'Authorization', 'process', 'start', 'low'],
  ['AVC USER_AVC SECCOMP', 'Authorization', 'process', 'access', 'low'],
  ['ADD_USER ADD_GROUP', 'Access Control', 'iam', 'creation', 'medium'],
  ['DEL_USER DEL_GROUP', 'Access Control', 'iam', 'deletion', 'medium'],
  [
    'USER_CHAUTHTOK USER_MGMT GRP_MGMT ACCT_LOCK ACCT_UNLOCK',
    'Access Control',
    'iam',
    'change',
    'low',
  ],
  ['EXECVE', 'System Events', 'process', 'start', 'informational'],
  ['SYSCALL PROCTITLE CWD', 'System Events', 'process', 'info', 'informational'],
  ['PATH', 'System Events', 'file', 'info', 'informational'],
  [
    'CONFIG_CHANGE DAEMON_END MAC_STATUS KERN_MODULE',
    'System Events',
    'configuration',
    'change',
    'low',
  ],
];
const meaningByType = new Map(
  meanings.flatMap(([types, ...meaning]) => types.split(' ').map((type) => [type, meaning])),
);

/** Each ECS field, and the values that may fill it. */
const sources = Object.entries({
  'process.pid': ['pid'],
  'process.parent.pid': ['ppid'],
  'process.executable': ['exe'],
  'process.name': ['comm'],
  'process.command_line': ['cmd', 'proctitle'],
  'process.working_directory': ['cwd'],
  'source.ip': ['addr'],
  'user.name': ['acct', 'ID', 'AUID', 'UID'],
  'user.id': ['id', 'auid', 'uid'],
  'user.effective.name': ['EUID'],
  'group.name': ['grp'],
  'rule.name': ['key'],
});
const unknown = /^(?:\?|\(null\)|\((?:unknown|invalid)(?: user)?\)|unset|4294967295|-1|)$/;

/** A record of the Linux audit system. Its values keep their names, which Sigma's rules use. */
export const readAuditd: FormatReader = (text, context) => {
  const match = start.exec(text);
  if (!match) return undefined;
  const [head, node, written = '', seconds = '', serial] = match;
  const type = typeByNumber.get(written) ?? written;
  const values = valuesOf(text.slice(head.length), type);

  const reading = emptyReading('');
  const { fields } = reading;
  for (const [name, value] of values) fields[name] = value;
  if (node !== undefined) fields['host.name'] = fields.node = node;
  fields['event.module'] = 'auditd';
  fields['event.action'] = type.toLowerCase();
  fields['event.sequence'] = Number(serial);
  setCommonFields(fields, values, type);
  setMeaning(reading, type, values.get('res') ?? values.get('success'));
  reading.time = readTime(seconds, context);
  reading.message = describe(fields, type);
  return reading;
};

function setCommonFields(fields: Fields, values: Map<string, string>, type: string): void {
  for (const [field, names] of sources) {
    const value = names.map((name) => values.get(name) ?? '').find((text) => !unknown.test(text));
    if (value !== undefined) setTyped(fields, field, value);
  }
  const [path, program] = [values.get('name'), values.get('exe')];
  if (type === 'PATH' && path !== undefined && !unknown.test(path)) fields['file.path'] = path;
  if (program?.startsWith('/'))
    fields['process.name'] ??= program.slice(program.lastIndexOf('/') + 1);
  if (type === 'EXECVE') {
    const args = argumentsOf(values);
    fields['process.args'] = args;
    fields['process.command_line'] = args.join(' ');
  }
}

function setMeaning(reading: Reading, type: string, result: string | undefined): void {
  const { fields } = reading;
  const [category = 'System Events', kind, stage, severity = 'informational'] =
    meaningByType.get(type) ?? [];
  if (kind && stage) Object.assign(fields, { 'event.category': kind, 'event.type': stage });
  const failed = result !== undefined && /^(?:fail|no|0)/.test(result);
  if (result !== undefined) fields['event.outcome'] = failed ? 'failure' : 'success';
  reading.category = category;
  const refused = failed && category !== 'System Events' && severity !== 'high';
  reading.severity = refused ? 'medium' : severity;
}

function describe(fields: Fields, type: string): string {
  const subject =
    fields['process.command_line'] ??
    fields['file.path'] ??
    fields['process.executable'] ??
    fields.cwd;
  const what = [
    type,
    fields.SYSCALL ?? fields.op,
    fields['event.outcome'] === 'failure' && 'failed',
  ];
  const message = composeMessage(fields, what.filter(Boolean).join(' '));
  return subject === undefined ? message : `${message}: ${String(subject)}`;
}
