import type { SecurityEvent } from '@guardianx/contracts';
import { flatten } from '../../formats/json/flatten';
import { listOf, textOf } from '../values';

export const quantities = ['time', 'address', 'port', 'user', 'outcome'] as const;
type Quantity = (typeof quantities)[number];

/**
 * The publishers' names for each thing, of which the first that an answer has is taken, and ours, of
 * which any may agree.
 */
const names: [Quantity, theirs: string, ours: string][] = [
  ['time', '@timestamp time_dt timestamp epoch_seconds cef.extensions.deviceReceiptTime', ''],
  ['address', 'source.ip src attributes.src', 'source.ip'],
  ['address', 'destination.ip dst attributes.dst', 'destination.ip'],
  ['port', 'source.port spt attributes.spt attributes.srcPort', 'source.port'],
  ['port', 'destination.port dpt attributes.dstPort', 'destination.port'],
  ['user', 'user.email user.name source.user.name suser', 'user.email user.name source.user.name'],
  ['outcome', 'event.outcome', 'event.outcome'],
];

/** Publishers also call the account that was acted on the user. We have it under these names. */
const targetNames = ['user.target.email', 'user.target.name', 'destination.user.name'];

export interface Comparison {
  quantity: Quantity;
  name: string;
  theirs: string;
  ours: string[];
  agrees: boolean;
  /** It agrees only through one of `targetNames`. */
  asTarget: boolean;
}

/** The publisher's time in our spelling, to the millisecond. rsyslog's times have no year. */
function isoTime(theirs: string, microseconds: number, ourYear: string): string {
  if (/^[A-Z]/.test(theirs)) return new Date(`${ourYear} ${theirs} UTC`).toJSON();
  const time = /^\d+$/.test(theirs) ? Number(theirs) * 1000 + microseconds / 1000 : theirs;
  return new Date(time).toJSON();
}

/** An IPv6 address has many spellings. */
const address = (text: string) =>
  URL.canParse(`http://[${text}]`) ? new URL(`http://[${text}]`).hostname.slice(1, -1) : text;

/** One comparison for each value that the publisher gives. A value that we lack disagrees. */
export function compare(answer: Record<string, unknown>, event: SecurityEvent): Comparison[] {
  const given = flatten(answer, Infinity)?.fields ?? {};
  return names.flatMap(([quantity, theirNames, ourNames]) => {
    const name = theirNames.split(' ').find((each) => textOf(listOf(given[each])[0]));
    if (name === undefined) return [];
    let theirs = String(listOf(given[name])[0]);
    let ours = ourNames.split(' ').flatMap((each) => listOf(event.fields[each]).map(String));
    if (quantity === 'address') [theirs, ours] = [address(theirs), ours.map(address)];
    if (quantity === 'time') {
      theirs = isoTime(theirs, Number(given.microseconds ?? 0), event.timestamp.slice(0, 4));
      ours = [event.timestamp];
    }
    const direct = ours.includes(theirs);
    const asTarget =
      !direct && quantity === 'user' && targetNames.some((each) => event.fields[each] === theirs);
    return { quantity, name, theirs, ours, agrees: direct || asTarget, asTarget };
  });
}
