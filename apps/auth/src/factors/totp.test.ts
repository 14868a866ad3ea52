import { totpCode } from '@guardianx/testing';
import { Secret } from 'otpauth';
import { hashRecoveryCode, newRecoveryCodes } from './recovery-codes';
import { enrolmentOf, newTotpKey, stepOf } from './totp';

const key = Secret.fromUTF8('12345678901234567890').base32;

// The last six digits of RFC 6238's SHA-1 vectors.
it.each([
  [59, '287082'],
  [1111111109, '081804'],
  [1234567890, '005924'],
  [20000000000, '353130'],
])('at second %d takes %s, and one step either way', (second, code) => {
  const step = Math.floor(second / 30);
  const after = (steps) => stepOf(key, code, (second + 30 * steps) * 1000);
  expect([-1, 0, 1, 2].map(after)).toEqual([step, step, step, undefined]);
});

it.each(['', '5924', '0059240', '００５９２４', 'éééééé'])('refuses the code %j', (code) => {
  expect(stepOf(key, code, 1234567890_000)).toBeUndefined();
});

it('gives an app the key whose codes it takes, whatever the label holds', () => {
  const secret = newTotpKey();
  const uri = new URL(enrolmentOf(secret, 'A & B', 'a?secret=X&b@example.com').uri);
  expect(uri.searchParams.getAll('secret')).toEqual([secret]);
  expect(uri.searchParams.get('issuer')).toBe('A & B');
  expect(stepOf(secret, totpCode(secret), Date.now())).toBeDefined();
});

it('takes a recovery code however it was copied, and no other', () => {
  const codes = newRecoveryCodes();
  const misread = (code) =>
    code
      .replaceAll('O', '0')
      .replaceAll('I', '1')
      .replaceAll('B', '8')
      .replaceAll('-', ' ')
      .toLowerCase();
  expect(codes.map(misread).map(hashRecoveryCode)).toEqual(codes.map(hashRecoveryCode));
  expect(new Set(codes.map(hashRecoveryCode)).size).toBe(10);
});
