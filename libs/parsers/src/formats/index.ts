import type { Format } from '@guardianx/contracts';
import type { FormatReader } from '../reading';
import { readJson } from './json';
import { readSyslog } from './syslog';
import { readWindowsXml } from './windows-xml';

/** In the order of detection. A log that none of them reads is kept as `raw`. */
export const formatReaders: { format: Format; read: FormatReader }[] = [
  { format: 'json', read: readJson },
  { format: 'windows-xml', read: readWindowsXml },
  { format: 'syslog', read: readSyslog },
];
