import type { Reading } from '../reading';
import { accountPrograms, readAccountChange } from './accounts';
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
  { names: ['kernel'], read: readNetfilter },
];

const programByName = new Map(
  programs.flatMap((program) => program.names.map((name) => [name, program])),
);

/** Adds the fields, category and severity that a known program's message implies, if it is one. */
export function understand(message: string, reading: Reading): boolean {
  const path = reading.fields['process.name'];
  if (typeof path !== 'string') return false;
  const program = programByName.get(path.slice(path.lastIndexOf('/') + 1));
  if (program?.category) reading.category = program.category;
  // Any program may call PAM, which logs under that program's name.
  return readPam(message, reading) || (program?.read(message, reading) ?? false);
}
