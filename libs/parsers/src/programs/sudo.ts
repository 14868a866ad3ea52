import { mean, setUsers, type Meaning, type ProgramReader } from './meaning';

const ran: Meaning = {
  category: 'Authorization',
  severity: 'low',
  kind: 'process',
  type: 'start',
  action: 'sudo',
  outcome: 'success',
};
const refused: Meaning = { ...ran, severity: 'high', type: 'info', outcome: 'failure' };
const wrongPassword: Meaning = { ...refused, severity: 'medium' };

const commandMark = ' ; COMMAND=';
const settingShape = /^([A-Z]+)=(.*)$/s;

/** `mira : [why it was refused ; ]TTY=pts/0 ; PWD=/srv ; USER=root ; COMMAND=/bin/ls` */
export const readSudo: ProgramReader = (message, reading) => {
  const userEnd = message.indexOf(' : ');
  // The directory comes before the user, and its name may hold the command's mark.
  const afterUser = message.indexOf(commandMark, message.indexOf(' ; USER='));
  const commandAt = afterUser < 0 ? message.indexOf(commandMark) : afterUser;
  if (userEnd < 0 || commandAt < userEnd) return false;

  const parts = message.slice(userEnd + ' : '.length, commandAt).split(' ; ');
  const reason = settingShape.test(parts[0] ?? '') ? undefined : parts[0];
  const setting = (name: string) =>
    parts.findLast((part) => part.startsWith(name))?.slice(name.length);
  const command = message.slice(commandAt + commandMark.length);
  const directory = setting('PWD=');

  const { fields } = reading;
  setUsers(reading, message.slice(0, userEnd), setting('USER='));
  fields['process.command_line'] = command;
  if (directory) fields['process.working_directory'] = directory;
  if (!reason) return mean(reading, ran);
  fields['event.reason'] = reason;
  return mean(reading, reason.includes('password') ? wrongPassword : refused);
};
