import type { Fields, Place } from '@guardianx/contracts';
import ipaddr from 'ipaddr.js';
import { LRUCache } from 'lru-cache';
import type { Reader, Response } from 'mmdb-lib';
import { isIP } from 'node:net';
import { fieldsOf, placeIn } from './place';

const ends = ['source', 'destination'].map((name) => ({
  name,
  address: `${name}.ip`,
  country: `${name}.geo.country_iso_code`,
}));

/** Files made from WHOIS put some of these, such as 192.168.0.0/16, in a registry's own country. */
const nowhere = new Set([
  'private',
  'uniqueLocal',
  'carrierGradeNat',
  'linkLocal',
  'loopback',
  'reserved',
]);

/** Some MMDB files, and what they say of an address. */
export class Atlas {
  /** For each end, since a busy address would otherwise be decoded for every event. */
  private readonly ends = ends.map((end) => ({
    ...end,
    cache: new LRUCache<string, [string, Fields[string]][]>({ max: 20_000 }),
  }));

  constructor(private readonly databases: Reader<Response>[]) {}

  locate(address: string): Place | null {
    if (isIP(address) === 0 || !ipaddr.isValid(address)) return null;
    const parsed = ipaddr.process(address);
    if (nowhere.has(parsed.range())) return null;
    const plain = parsed.toString();
    // A file of IPv4 alone would answer for the first 32 bits of an IPv6 address.
    const able = this.databases.filter(({ metadata }) => metadata.ipVersion >= isIP(plain));
    return placeIn(able.map((database) => database.get(plain)));
  }

  /** A sender that names a country knows better, and gets only the network's owner. */
  addPlaces(fields: Fields): void {
    for (const { name, address: addressField, country, cache } of this.ends) {
      const address = fields[addressField];
      if (typeof address !== 'string' || address.length > 45) continue;
      let additions = cache.get(address);
      if (!additions) {
        const place = this.locate(address);
        cache.set(address, (additions = place ? Object.entries(fieldsOf(place, name)) : []));
      }
      const hasOwnPlace = additions.length > 0 && fields[country] !== undefined;
      for (const [field, value] of additions)
        if (!hasOwnPlace || !field.includes('.geo.')) fields[field] ??= value;
    }
  }
}
