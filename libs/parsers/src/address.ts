import type { Fields } from '@guardianx/contracts';
import { digitsAt } from './digits';
import { dotted } from './field-names';

const octet = String.raw`(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`;
const ipv4 = new RegExp(String.raw`^${octet}(?:\.${octet}){3}$`);

const hexGroup = /^[\da-f]{1,4}$/i;
const mappedIpv4 = /^::ffff:(?=\d+\.)/i;
const hostName = /^(?=.*[a-z])\w[\w.-]{0,252}$/i;

function isIpv6(text: string): boolean {
  if (text.length > 45) return false;
  const tail = text.slice(text.lastIndexOf(':') + 1);
  const hex = ipv4.test(tail) ? `${text.slice(0, -tail.length)}0:0` : text;
  const halves = hex.split('::');
  const groups = halves.flatMap((half) => (half === '' ? [] : half.split(':')));
  const complete =
    halves.length === 1 ? groups.length === 8 : halves.length === 2 && groups.length < 8;
  return complete && groups.every((group) => hexGroup.test(group));
}

/** The address that a text holds, if any. `::ffff:192.0.2.1` is the same peer as `192.0.2.1`. */
export function readIp(text: string): string | undefined {
  if (ipv4.test(text)) return text;
  if (!text.includes(':')) return undefined;
  const [address = ''] = text.split('%', 1);
  return isIpv6(address) ? address.replace(mappedIpv4, '').toLowerCase() : undefined;
}

export function readPort(text: string | undefined): number | undefined {
  const port = text ? digitsAt(text, 0, text.length) : NaN;
  return port <= 65535 ? port : undefined;
}

/** Records where a connection came from. `source.ip` only ever holds a valid address. */
export function setPeer(fields: Fields, peer: string | undefined, portText?: string): void {
  if (!peer) return;
  const ip = readIp(peer);
  if (ip !== undefined) fields['source.ip'] = ip;
  else {
    fields['source.address'] = peer;
    if (peer !== 'UNKNOWN' && hostName.test(peer)) fields['source.domain'] = peer;
  }
  const port = readPort(portText);
  if (port !== undefined) fields['source.port'] = port;
}

const addressWithPort = /^(?:\[([^\]]+)\]|([\w.-]+))(?::(\d{1,5}))?$/;
/** A mapped address with a port and no brackets, and SonicWall's `address:port:interface`. */
const ipv4AndMore = /^(?:::ffff:)?(\d+\.\d+\.\d+\.\d+):(\d{0,5})(?::.*)?$/i;

/** Sets `source` or another end of a connection from an address or a name, perhaps with a port. */
export function setEndpoint(fields: Fields, end: string, text: string): void {
  if (ipv4.test(text)) {
    fields[dotted(end, 'ip')] = text;
    return;
  }
  const [, bracketed, plain, portText] =
    addressWithPort.exec(text) ??
    addressWithPort.exec(text.replace(ipv4AndMore, '[$1]:$2').replace(/:$/, '')) ??
    [];
  const peer = bracketed ?? plain ?? text;
  const [ip, port] = [readIp(peer), readPort(portText)];
  if (ip !== undefined) fields[`${end}.ip`] = ip;
  else if (peer !== '-' && peer !== '') {
    fields[`${end}.address`] = peer;
    if (hostName.test(peer)) fields[`${end}.domain`] ??= peer;
  }
  if (port !== undefined) fields[`${end}.port`] ??= port;
}
