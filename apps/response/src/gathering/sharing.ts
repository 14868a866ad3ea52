import { anomalyNoticeType, type SharedEntity } from '@guardianx/contracts';
import { inNetwork, isBuiltIn, isInsideAddress, keyOfEntity, termFor } from '@guardianx/detection';
import type { Involved } from '../incidents/records';
import type { Sharing } from './ties';

type Entity = Pick<Involved, 'kind' | 'value'>;

/** An entity that has worked with more users, hosts or addresses than this is busy. */
export const mostPeers = 10;

const historyMs = 7 * 24 * 3_600_000;

/** What came just before a finding may be the attack itself. */
const marginMs = 15 * 60_000;

/** A search for an entity's ordinary work, and the fields whose values are its peers. */
export interface PeerSearch {
  q: string;
  field: string[];
  from: string;
  to: string;
}

/** An entity is busy if any of `searches` finds a crowd. None can unless `screen` does. */
export function peerSearchesOf(
  { kind, value }: Entity,
  demo: boolean,
  firstAt: number,
): { screen?: PeerSearch; searches: PeerSearch[] } {
  const scope = `${demo ? '' : 'NOT '}metadata.demo:true NOT sourceType:${anomalyNoticeType}`;
  const search = (who: string, outcome: string, field: string[], until = firstAt - marginMs) => ({
    q: `${who} ${outcome} ${scope}`,
    field,
    from: new Date(firstAt - historyMs).toISOString(),
    to: new Date(until).toISOString(),
  });
  const as = (name: string) => termFor(name, value);
  // Failures never count: an address that guesses at many accounts is no proxy.
  const [unfailing, successful] = ['NOT event.outcome:failure', 'event.outcome:success'];
  if (kind === 'person') return { searches: [] };
  if (kind === 'user') return { searches: [search(as('user.name'), unfailing, ['host.name'])] };
  if (kind === 'host')
    return { searches: [search(as('host.name'), unfailing, ['user.name', 'source.ip'])] };

  const [caller, callee] = [as('source.ip'), as('destination.ip')];
  const peers = ['user.name', 'host.name', 'source.ip'];
  const screen = search(`(${caller} OR ${callee})`, unfailing, peers, firstAt + marginMs);
  const called = search(callee, unfailing, ['source.ip']);
  // A scanner reaches many hosts too, so from outside only accounts that got in count.
  if (!isInsideAddress(value))
    return { screen, searches: [search(caller, successful, ['user.name']), called] };
  return {
    screen,
    searches: [
      search(caller, unfailing, ['user.name', 'host.name']),
      // With no margin, so that a gateway is known on the first day.
      search(caller, successful, ['user.name'], firstAt + marginMs),
      called,
    ],
  };
}

/** The tests for a listed network, or undefined for an entry that is none. */
export const networkOf = (entity: string) =>
  entity.startsWith('address:') ? inNetwork(entity.slice('address:'.length)) : undefined;

/** What is known without a search: `own` is listed as not shared. An exact entry beats a network. */
export function compileList(list: SharedEntity[]): (entity: Entity) => Sharing | 'own' | undefined {
  const exact = new Map(list.map((it) => [it.entity.toLowerCase(), it]));
  const networks = list.flatMap((entry) =>
    (networkOf(entry.entity) ?? []).map(({ test }) => ({ test, entry })),
  );
  return (entity) => {
    const entry =
      exact.get(keyOfEntity(entity)) ??
      (entity.kind === 'address'
        ? networks.find(({ test }) => test(entity.value))?.entry
        : undefined);
    if (entry) return entry.isShared ? 'listed' : 'own';
    return isBuiltIn(keyOfEntity(entity)) ? 'built-in' : undefined;
  };
}
