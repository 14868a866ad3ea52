import { apiOf } from './github';
import { personOf } from './open-id';

const email = 'someone@example.com';

it.each([
  [{ email_verified: true }, email],
  [{ email_verified: 'true' }, email],
  [{ xms_edov: true }, email],
  [{ email_verified: 'false' }, undefined],
  [{ email_verified: 1 }, undefined],
  [{}, undefined],
])('with the claims %j, the address is %s', (claims, expected) => {
  expect(personOf({ sub: '1', email, ...claims }).email).toBe(expected);
});

it('passes over names that are not text', () => {
  expect(personOf({ sub: '1', name: 'Whole', given_name: null, family_name: ['x'] })).toEqual({
    id: '1',
    firstName: 'Whole',
    lastName: '',
  });
});

it.each([
  ['https://github.com', 'https://api.github.com'],
  ['https://example.ghe.com', 'https://api.example.ghe.com'],
  ['https://git.example.com:8443/', 'https://git.example.com:8443/api/v3'],
])('finds the API of %s', (site, api) => {
  expect(apiOf(new URL(site))).toBe(api);
});
