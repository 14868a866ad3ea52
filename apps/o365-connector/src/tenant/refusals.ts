import { IntegrationError, kindOfStatus, type Refusal } from '@guardianx/collection';
import { microsoftStreams, type MicrosoftStream, type ProblemKind } from '@guardianx/contracts';
import { z } from 'zod';

interface Explanation {
  kind: ProblemKind;
  message: string;
}

const bodySchema = z.object({
  error: z.object({ code: z.string().catch(''), message: z.string().catch('') }),
});

/** Graph and the Management Activity API refuse in the same shape. */
const errorIn = ({ body }: Refusal) =>
  bodySchema.safeParse(body).data?.error ?? { code: '', message: '' };

const adviceByCode: Partial<Record<string, Explanation>> = {
  Authentication_RequestFromNonPremiumTenantOrB2CTenant: {
    kind: 'validation',
    message:
      'The tenant has no Entra ID P1 or P2 licence, or the app lacks Directory.Read.All, without which Graph cannot tell. Entra ID activity has sign-ins too',
  },
  AF20010: { kind: 'authentication', message: 'The token is for another tenant' },
  AF20011: { kind: 'validation', message: 'The tenant was not found. Check its ID and its cloud' },
  AF20022: { kind: 'network', message: 'Microsoft has not started the subscription yet' },
  AF20023: { kind: 'validation', message: 'The subscription is disabled' },
};

const auditingOff: Explanation = {
  kind: 'validation',
  message:
    'Auditing is switched off. Turn it on in Microsoft Purview, under Audit, and allow an hour',
};

const blockedOnTheWay: Explanation = {
  kind: 'network',
  message:
    'The answer was a 403 with no reason from Microsoft. A proxy or a firewall may be in the way',
};

export function adviceForApp(stream: MicrosoftStream): string {
  const { api, permissions } = microsoftStreams[stream];
  return `Consent is missing. Under ${api}, give the app ${permissions.join(' and ')} as an application permission, and grant admin consent`;
}

/** The Management Activity API throttles with a 403. */
export const isThrottling = (refusal: Refusal): boolean => /^(AF)?429$/.test(errorIn(refusal).code);

/** Each explanation ends in Microsoft's own code, which is what its support asks for. */
export function explain(refusal: Refusal, ifDenied: string): Explanation | undefined {
  const { code, message } = errorIn(refusal);
  // The Management Activity API knows no tenant that has never recorded anything.
  if (/DataServiceException: Tenant \S+ does not exist/.test(message)) return auditingOff;

  const { status } = refusal;
  const [said = ''] = message.split(/\r?\n/, 1);
  // A 403 that is not even JSON is a proxy's, and no consent would help.
  if (status === 403 && refusal.body === undefined) return blockedOnTheWay;
  const isDenied = code === 'AF10001' || (status === 403 && !/not provisioned/i.test(said));
  const found = adviceByCode[code] ??
    (isDenied ? { kind: 'authentication', message: ifDenied } : undefined) ?? {
      kind: kindOfStatus(status),
      message: `Microsoft answered ${status}${said && `: ${said.slice(0, 300)}`}`,
    };
  return /^\w+$/.test(code) ? { ...found, message: `${found.message} (${code})` } : found;
}

export const hasCode = (error: unknown, ...codes: string[]): error is IntegrationError =>
  error instanceof IntegrationError && codes.some((code) => error.message.endsWith(`(${code})`));
