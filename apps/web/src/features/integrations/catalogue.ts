import type { IntegrationKind } from '@guardianx/contracts';

const feeds = '/integrations/threat-feeds';

/** Where each kind is set up, and what it brings. */
export const catalogue: Record<IntegrationKind, { page: string; brings: string }> = {
  'microsoft-365': {
    page: '/integrations/microsoft-365',
    brings: 'Sign-ins, directory audits, Defender alerts, and mail and file activity',
  },
  'aws-security-hub': {
    page: '/integrations/aws-security-hub',
    brings: 'Findings of GuardDuty, Inspector, Macie and the security standards',
  },
  'defender-for-cloud': {
    page: '/integrations/defender-for-cloud',
    brings: 'Security alerts of an Azure subscription',
  },
  otx: { page: feeds, brings: 'The pulses that your account follows, and their indicators' },
  'usm-anywhere': { page: feeds, brings: 'Alarms' },
  taxii: { page: feeds, brings: 'STIX indicators from any TAXII server' },
  misp: { page: feeds, brings: 'The indicators of a MISP feed' },
};
