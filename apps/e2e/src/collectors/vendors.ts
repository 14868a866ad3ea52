import * as testing from '@guardianx/testing';

/** Every collector. A new one is one more line. */
export const vendors: testing.StandInVendor[] = [
  // Sources
  new testing.LogApi(),

  // Cloud accounts
  new testing.SecurityHub(),
  new testing.DefenderForCloud(),

  // Microsoft 365
  new testing.MicrosoftStreamApi('directory-audits'),
  new testing.MicrosoftStreamApi('sign-ins'),
  new testing.MicrosoftStreamApi('alerts'),
  new testing.MicrosoftStreamApi('sharepoint-activity'),

  // Threat feeds
  new testing.Otx(),
  new testing.UsmAnywhere(),
  new testing.TaxiiServer(),
  new testing.MispFeed(),
];
