export { decodeDatagram, SyslogFramer, type Frame } from './framing/syslog-framer';
export { parseLog, parseRecord } from './parse-log';
export { hasFlag, type ParseContext } from './reading';
export { splitRecords } from './records/split-records';
export type { LogRecord, OnSkip } from './records/splitter';
