import type { Fields } from '@guardianx/contracts';

const pidShape = /^\d{1,15}$/;

/** Senders may put any word where the process id goes; `process.pid` is always a number. */
export function setProcessId(fields: Fields, id: string): void {
  if (pidShape.test(id)) fields['process.pid'] = Number(id);
  else fields['log.syslog.procid'] = id;
}
