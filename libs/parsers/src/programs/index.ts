import { emptyReading, type Reading } from '../reading';
import { accountPrograms, readAccountChange } from './accounts';
import { readLogin } from './login';
import type { ProgramReader } from './meaning';
import { readNetfilter } from './netfilter';
import { readPam } from './pam';
import { readSshd } from './sshd';
import { readSu } from './su';
import { readSudo } from './sudo';

/** The programs whose messages are understood, and the category of their other messages. */
const programs: { names: string[]; read: ProgramReader; category?: string }[] = [
  { names: ['sshd', 'sshd-session', 'sshd-auth'], read: readSshd, category: 'Authentication' },
  { names: ['sudo', 'sudo-rs'], read: readSudo, category: 'Authorization' },
  { names: ['su'], read: readSu, category: 'Authorization' },
  { names: accountPrograms, read: readAccountChange, category: 'Access Control' },
  { names: ['login'], read: readLogin },
  { names: ['kernel'], read: readNetfilter },
];

const programByName = new Map(
  programs.flatMap((program) => program.names.map((name) => [name, program])),
);

const programAt = (path: string) =>
  programByName.get(path.includes('/') ? path.slice(path.lastIndexOf('/') + 1) : path);

/** These programs quote what strangers type, and never log a record of another format. */
export function writesOnlyProse({ fields }: Reading): boolean {
  const path = fields['process.name'];
  return typeof path === 'string' && programAt(path)?.category !== undefined;
}

/** Adds the fields, category and severity that a known program's message implies, if it is one. */
export function understand(message: string, reading: Reading): boolean {
  const path = reading.fields['process.name'];
  if (typeof path !== 'string') return understandUntagged(message, reading);
  const program = programAt(path);
  if (program?.category) reading.category = program.category;
  // Any program may call PAM, which logs under that program's name.
  return readPam(message, reading) || (program?.read(message, reading) ?? false);
}

const sudoStart = /^\S+ : (?:[^;]+ ; )?(?:TTY|PWD)=/;

/** Some shippers drop the program's name. The words of sshd, PAM and sudo are known without it. */
export function understandUntagged(message: string, reading: Reading): boolean {
  if (readPam(message, reading)) return true;
  if (sudoStart.test(message)) return readSudo(message, reading);
  if (!/^[A-Za-z]/.test(message)) return false;
  const trial = emptyReading('');
  return readSshd(message, trial) && 'source.ip' in trial.fields && readSshd(message, reading);
}
