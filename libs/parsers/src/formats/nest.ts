import type { Fields } from '@guardianx/contracts';
import { hasFlag, unflagTime, type Reading } from '../reading';

function move(fields: Fields, from: string, to: string): void {
  const value = fields[from];
  if (value !== undefined) fields[to] = value;
  Reflect.deleteProperty(fields, from);
}

/** One reading from a record and the record that it carries. The inner one knows better. */
export function nest(outer: Reading, inner: Reading): Reading {
  const { fields } = inner;
  const host = fields['host.name'];
  if (host !== undefined && host !== outer.fields['host.name']) {
    move(
      outer.fields,
      'host.name',
      outer.format === 'syslog' ? 'log.syslog.hostname' : 'agent.hostname',
    );
  }
  if ('process.name' in fields || 'process.pid' in fields) {
    move(outer.fields, 'process.name', 'log.syslog.appname');
    move(outer.fields, 'process.pid', 'log.syslog.procid');
  }
  // What a real header says, the text inside it cannot unsay.
  const keepsHeader = inner.format !== 'syslog';
  for (const [name, value] of Object.entries(outer.fields)) {
    if (!Object.hasOwn(fields, name) || (keepsHeader && name.startsWith('log.syslog.')))
      fields[name] = value;
  }

  inner.time ??= outer.time;
  if (inner.time !== undefined && hasFlag(fields, 'unreadable_time')) unflagTime(fields);
  inner.message ||= outer.message;
  inner.severity ??= outer.severity;
  inner.category ??= outer.category;
  return inner;
}
