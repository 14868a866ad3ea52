import { temporaryFolder, removeFolder } from '@guardianx/testing';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Geography } from './geography';
import { placeIn } from './place';

const packaged = (part) =>
  require.resolve(`@ip-location-db/geo-whois-asn-country-mmdb/geo-whois-asn-country${part}.mmdb`);

async function open(geoDatabases) {
  const geography = new Geography({ geoDatabases });
  await geography.onModuleInit();
  return geography;
}

const berlin = { countryCode: 'DE', country: 'Germany', region: 'Land Berlin', city: 'Berlin' };
const position = { latitude: 52.52, longitude: 0 };
const network = { asn: 64500, owner: 'Larch Net' };

it.each([
  [
    'MaxMind and DB-IP',
    [
      {
        country: { iso_code: 'DE' },
        registered_country: { iso_code: 'US' },
        subdivisions: [{ names: { en: 'Land Berlin' } }],
        city: { names: { en: 'Berlin' } },
        location: position,
      },
      { autonomous_system_number: 64500, autonomous_system_organization: 'Larch Net' },
    ],
  ],
  [
    'IPinfo',
    [
      { country: 'DE', region: 'Land Berlin', city: 'Berlin', lat: '52.52', lng: '0' },
      null,
      { asn: 'AS64500', as_name: 'Larch Net' },
    ],
  ],
])('reads the records of %s', (_maker, records) =>
  expect(placeIn(records)).toEqual({ ...berlin, ...position, ...network }),
);

it("places both ends from the bundled file, and leaves a sender's own word alone", async () => {
  const { atlas } = await open(undefined);
  const fields = {
    'source.ip': '::ffff:8.8.8.8',
    'destination.ip': '8.8.8.8',
    'destination.geo.country_iso_code': 'NZ',
  };
  const placed = { ...fields };
  atlas.addPlaces(placed);
  expect(placed).toEqual({
    ...fields,
    'source.geo.country_iso_code': 'US',
    'source.geo.country_name': 'United States',
  });
  expect(atlas.locate('2001:67c:2e8::1')).toMatchObject({ countryCode: 'NL' });
  expect(atlas.locate('::ffff:808:808')).toMatchObject({ countryCode: 'US' });
  const inside = ['10.1.2.3', '172.16.0.1', '192.168.1.1', '::ffff:192.168.1.1', '198.51.100.3'];
  for (const address of [...inside, 'fe80::1%eth0', 'gate', '8.8.8', ''])
    expect(atlas.locate(address)).toBeNull();
});

it("reads an operator's file again when it changes, and keeps the old one over a broken one", async () => {
  const folder = await temporaryFolder();
  const file = join(folder, 'countries.mmdb');
  await writeFile(file, 'not a database');
  await expect(open([file])).rejects.toThrow(`${file} is no MMDB file`);

  await copyFile(packaged('-ipv4'), file);
  const geography = await open([file]);
  const known = () =>
    ['8.8.8.8', '2001:67c:2e8::1'].map((it) => geography.atlas.locate(it) !== null);
  expect(known()).toEqual([true, false]);
  await writeFile(file, 'half of');
  await expect(geography.tick()).rejects.toThrow();
  expect(known()).toEqual([true, false]);
  await copyFile(packaged(''), file);
  await geography.tick();
  expect(known()).toEqual([true, true]);
  await removeFolder(folder);
});
