import type { Fields } from '@guardianx/contracts';
import { digitsAt } from '../../digits';

/** Senders may put any word where the process id goes; `process.pid` is always a number. */
export function setProcessId(fields: Fields, id: string): void {
  const pid = id.length <= 15 ? digitsAt(id, 0, id.length) : NaN;
  if (Number.isNaN(pid)) fields['log.syslog.procid'] = id;
  else fields['process.pid'] = pid;
}
