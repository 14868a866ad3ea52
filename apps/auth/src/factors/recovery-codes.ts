import { hashToken } from '@guardianx/credentials';
import { Secret } from 'otpauth';

/** Case, spaces and dashes do not count, nor do the digits that get read for O, I and B. */
export function hashRecoveryCode(typed: string): string {
  const plain = typed.toUpperCase().replace(/[\s-]/g, '');
  return hashToken(plain.replaceAll('0', 'O').replaceAll('1', 'I').replaceAll('8', 'B'));
}

/** 120 bits each: enough for a fast hash, which unlike a keyed one outlasts a change of secret. */
export const newRecoveryCodes = (): string[] =>
  Array.from({ length: 10 }, () => new Secret({ size: 15 }).base32.replace(/.{4}(?!$)/g, '$&-'));
