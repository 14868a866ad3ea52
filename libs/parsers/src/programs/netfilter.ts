import { readIp, readPort, setPeer } from '../address';
import { mean, type Meaning, type ProgramReader } from './meaning';

const logged: Meaning = {
  category: 'Network Security',
  severity: 'informational',
  kind: 'network',
  type: 'connection',
  action: 'firewall_log',
};
const blocked: Meaning = { ...logged, severity: 'low', type: 'denied', action: 'firewall_block' };

const packetShape = /^IN=\S* OUT=\S* .{0,400}?SRC=(\S+) DST=(\S+) .{0,200}?PROTO=(\w+)/;
const portsShape = /^ SPT=(\d+) DPT=(\d+)/;
const blockWords = /block|drop|deny|denied|reject/i;

/** A packet logged by iptables, nftables or UFW. Only the rule's own prefix tells its fate. */
export const readNetfilter: ProgramReader = (message, reading) => {
  const at = message.indexOf('IN=');
  const packet = at < 0 ? null : packetShape.exec(message.slice(at));
  if (!packet) return false;

  const { fields } = reading;
  const [whole, from, to = '', protocol = ''] = packet;
  const ports = portsShape.exec(message.slice(at + whole.length));
  const [ip, port] = [readIp(to), readPort(ports?.[2])];
  setPeer(fields, from, ports?.[1]);
  if (ip !== undefined) fields['destination.ip'] = ip;
  if (port !== undefined) fields['destination.port'] = port;
  fields['network.transport'] = protocol.toLowerCase();
  return mean(reading, blockWords.test(message.slice(0, at)) ? blocked : logged);
};
