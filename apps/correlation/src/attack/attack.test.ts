import { readRules, tacticsOf, techniquesOf } from '@guardianx/detection';
import { attackBundle } from '@guardianx/testing';
import { readdirSync, readFileSync } from 'node:fs';
import { builtInCatalogue } from './built-in-catalogue';
import { parentOf, techniquePattern } from './catalogue';
import { coverageOf } from './coverage';
import { readBundle } from './read-bundle';

const text = JSON.stringify(attackBundle);
const catalogue = readBundle(Buffer.from(text));

describe('a STIX bundle', () => {
  it('gives the tactics in matrix order, and the techniques that are current', () => {
    expect(catalogue.version).toBe('19.1');
    expect(catalogue.tactics.map(({ name }) => name)).toEqual(['Execution', 'Credential Access']);
    expect(catalogue.techniques.map(({ id }) => id).join()).toBe(
      'T1110,T1110.001,T1059,T1059.001,T1106',
    );
    expect(catalogue.techniques[0]).toEqual({
      id: 'T1110',
      name: 'Brute Force',
      tactics: ['TA0006'],
    });
  });

  it.each(['utf8', 'utf16le'])('may be saved as %s with a byte order mark', (encoding) => {
    expect(readBundle(Buffer.from(`\ufeff${text}`, encoding))).toEqual(catalogue);
  });

  it.each([
    [text.slice(0, -9), /not whole JSON/],
    ['{"techniques": []}', /not a STIX bundle: it is JSON, but has no "type"/],
    ['[]', /not a STIX bundle: it is JSON, but has no "type"/],
    ['{"domain": "enterprise-attack", "techniques": []}', /it is a Navigator layer/],
    [' \n', /the file is empty/],
    ['\n<!DOCTYPE html>', /a web page.*raw file/],
    ['PK\x03\x04', /an archive/],
    ['%PDF-1.7', /not a STIX bundle: it is not JSON/],
    ['{"type": "bundle"}', /cannot be read: objects/],
    [text.replaceAll('enterprise-attack', 'mobile-attack'), /no enterprise matrix/],
    [text.replaceAll('execution', 'defense-evasion'), /ATT&CK 19 or later/],
  ])('is refused with the reason', (bad, reason) => {
    expect(() => readBundle(Buffer.from(bad))).toThrow(reason);
  });
});

describe('coverage', () => {
  const rule = (tags, isRunning = true, hasData = false) => ({
    techniques: techniquesOf(tags.split(' ').map((tag) => `attack.${tag}`)),
    tactics: tacticsOf(tags.split(' ').map((tag) => `attack.${tag}`)),
    isRunning,
    hasData,
  });
  const byId = (...given) => Object.fromEntries(coverageOf(...given).map((one) => [one.id, one]));

  it('tells a rule with data from one that is only loaded, and counts each once in a parent', () => {
    const rules = [rule('t1110 t1110.001', true, true), rule('t1086'), rule('t1106', false, true)];
    const cells = byId(catalogue, rules, [{ techniques: ['T1110', 'T1110.001'], alerts: 3 }]);
    expect(cells.T1110).toMatchObject({ level: 'live', rules: { total: 1 }, alerts: 3 });
    expect([cells.T1059.level, cells['T1059.001'].level]).toEqual(['loaded', 'loaded']);
    expect(cells.T1106.level).toBe('idle');
    expect(byId(catalogue, [], []).T1106.level).toBe('none');
  });

  it('accepts the tags of older versions', () => {
    const cells = byId(
      builtInCatalogue,
      [rule('t1562.001'), rule('defense_evasion t1027.010')],
      [],
    );
    expect(cells.T1685).toMatchObject({ level: 'loaded', tactics: ['TA0112'] });
    expect(cells.T1027).toMatchObject({ name: null, tactics: ['TA0005'] });
    expect(cells.T1562).toBeUndefined();
  });
});

it("filters by a technique's sub-techniques and older ids too", () => {
  const ids = ['T1059', 'T1059.001', 'T1086', 'T1106'];
  const found = (asked) => ids.filter((id) => techniquePattern(catalogue, asked).test(id));
  expect(found('T1059')).toEqual(['T1059', 'T1059.001', 'T1086']);
  expect(found('T1086')).toEqual(['T1059.001', 'T1086']);
});

it('has the names of exactly those techniques that the shipped rules cite', () => {
  const folder = 'libs/detection/rules';
  const cited = readdirSync(folder)
    .flatMap((name) => readRules(readFileSync(`${folder}/${name}`, 'utf8')).rules)
    .flatMap(({ tags }) => techniquesOf(tags));
  expect(new Set(builtInCatalogue.techniques.map(({ id }) => id))).toEqual(
    new Set([...cited, ...cited.map(parentOf)]),
  );
});
