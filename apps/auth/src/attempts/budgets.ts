import ipaddr from 'ipaddr.js';
import { dayMs, hourMs, minuteMs } from '../time';

export interface Budget {
  key: string;
  most: number;
  perMs: number;
}

const quarterMs = 15 * minuteMs;
const budget = (most: number, perMs: number, ...parts: string[]): Budget => ({
  key: JSON.stringify([perMs, ...parts]),
  most,
  perMs,
});

/** Whoever has one IPv6 address has the whole /64. */
export function networkOf(address: string): string {
  if (!ipaddr.IPv6.isValid(address)) return address;
  return ipaddr.IPv6.networkAddressFromCIDR(`${address}/64`).toString();
}

const pair = (email: string, address: string) =>
  budget(10, quarterMs, 'password', email, networkOf(address));
const account = (email: string) => budget(25, quarterMs, 'password', email);

/** Each list is spent in order, up to the first budget that is empty. */
export const budgets = {
  /**
   * One address runs out before it can lock the account for all, and guessers elsewhere cannot
   * lock the owner out of where they last signed in.
   */
  passwords: (email: string, address: string, lastSignInFrom?: string) => [
    pair(email, address),
    budget(50, quarterMs, 'passwords from', networkOf(address)),
    ...(address === lastSignInFrom ? [] : [account(email)]),
  ],
  /** Those of `passwords` that a reset makes whole. Not the address's, which guards other accounts. */
  ownPassword: (email: string, address: string) => [pair(email, address), account(email)],
  codes: (userId: string) => [
    budget(10, quarterMs, 'codes', userId),
    budget(50, dayMs, 'codes', userId),
  ],
  texts: (userId: string) => [
    budget(5, quarterMs, 'texts', userId),
    budget(30, dayMs, 'texts', userId),
  ],
  letters: (email: string, address: string) => [
    budget(100, hourMs, 'letters from', networkOf(address)),
    budget(5, hourMs, 'letters', email),
  ],
};
