export { decodeDatagram, SyslogFramer, type Frame } from './framing/syslog-framer';
export { parseLog } from './parse-log';
export { hasFlag, type ParseContext } from './reading';
