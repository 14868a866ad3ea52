import type { SecurityEvent } from '@guardianx/contracts';
import { printRows, type Column } from '../output/print-rows';
import type { ParseOptions } from './options';
import { readEvents } from './read-events';

const field = (name: string) => (event: SecurityEvent) => String(event.fields[name] ?? '');

const columns: Column<SecurityEvent>[] = [
  { title: 'Time', width: 24, text: (event) => event.timestamp },
  { title: 'Severity', width: 13, text: (event) => event.severity },
  { title: 'User', width: 12, text: field('user.name') },
  { title: 'Address', width: 15, text: field('source.ip') },
  { title: 'Message', text: (event) => event.message },
];

export function parse(files: string[], options: ParseOptions): Promise<void> {
  return printRows(readEvents(files, options), columns);
}
