import type { Fields, Place } from '@guardianx/contracts';
import { textAt } from '@guardianx/parsers';

const regions = new Intl.DisplayNames('en', { type: 'region' });
const countryNames = new Map<string, string | undefined>();

/** Intl takes longer over a name than a database does over an address. */
function countryOf(code: string): string | undefined {
  if (!countryNames.has(code)) countryNames.set(code, regions.of(code));
  return countryNames.get(code);
}

/** Reads the records of MaxMind, DB-IP, IPinfo and ip-location-db. The first to know a thing wins. */
export function placeIn(records: unknown[]): Place | null {
  const text = (paths: string) =>
    records.map((record) => textAt(record, paths)).find((found) => found !== undefined);
  const number = (paths: string) => {
    const found = Number(text(paths)?.replace(/^AS/, ''));
    // Some files hold positions as 32-bit floats, whose further digits are noise.
    return Number.isFinite(found) ? Math.round(found * 1e4) / 1e4 : undefined;
  };
  const code = text('country.iso_code country_code country registered_country.iso_code');
  const countryCode = /^[a-z]{2}$/i.test(code ?? '') ? code?.toUpperCase() : undefined;
  const place: Place = {
    countryCode,
    country: countryCode && countryOf(countryCode),
    region: text('subdivisions.names.en state1 region'),
    city: text('city.names.en city'),
    latitude: number('location.latitude latitude lat'),
    longitude: number('location.longitude longitude lng'),
    asn: number('autonomous_system_number traits.autonomous_system_number asn'),
    owner: text('autonomous_system_organization traits.autonomous_system_organization as_name'),
  };
  return Object.values<unknown>(place).some((value) => value !== undefined) ? place : null;
}

const ecsNames: Record<keyof Place, string> = {
  countryCode: 'geo.country_iso_code',
  country: 'geo.country_name',
  region: 'geo.region_name',
  city: 'geo.city_name',
  latitude: 'geo.location.lat',
  longitude: 'geo.location.lon',
  asn: 'as.number',
  owner: 'as.organization.name',
};

/** The fields of a place at one end of a connection, such as `source.geo.city_name`. */
export function fieldsOf(place: Place, end: string): Fields {
  const known = Object.entries(ecsNames).flatMap(([name, field]) => {
    const value = place[name as keyof Place];
    return value === undefined ? [] : [[`${end}.${field}`, value] as const];
  });
  return Object.fromEntries(known);
}
