import * as testing from '@guardianx/testing';

/** Every collector. A new one is one more line. */
export const vendors: testing.StandInVendor[] = [
  // Sources
  new testing.LogApi(),

  // Cloud accounts
  new testing.SecurityHub(),
  new testing.DefenderForCloud(),

  // Microsoft 365

  // Threat feeds
];
