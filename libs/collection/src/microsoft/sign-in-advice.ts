import { messageOf, type ProblemKind } from '@guardianx/contracts';
import { OutboundError } from '@guardianx/platform';
import { IntegrationError } from '../integration-error';

/** By AADSTS number. Microsoft may change these, so they give advice and decide nothing. */
const advice: Partial<Record<string, string>> = {
  7000215: "The client secret is wrong. Paste the secret's value, and not its ID",
  7000222: 'The client secret has expired. Make a new one under Certificates & secrets',
  7000218: 'No client secret or certificate was sent',
  700027: 'The certificate was rejected. Upload it to the app, and check that it has not expired',
  700016: 'The tenant has no app with this client ID',
  7000112: 'The app is disabled',
  90002: 'The tenant was not found. Check its ID, and the cloud that it is in',
  500011: 'The tenant does not have this service',
  65001: "An administrator has not consented to the app's permissions",
  90033: 'The directory is unavailable',
  90055: 'The tenant is being throttled',
};

const kindsByOAuthError: Partial<Record<string, ProblemKind>> = {
  invalid_client: 'authentication',
  unauthorized_client: 'authentication',
  invalid_grant: 'authentication',
  invalid_request: 'validation',
  invalid_resource: 'validation',
  invalid_scope: 'validation',
};

/** Turns what MSAL throws into something that an administrator can act on. */
export function signInFailure(error: unknown): OutboundError {
  if (error instanceof OutboundError) return error;
  const { errorCode = '', errorNo = '' } = error as { errorCode?: string; errorNo?: string };
  const known = advice[errorNo];
  const [said = ''] = messageOf(error).split(/\r?\n| Trace ID:/, 1);
  return new IntegrationError(
    kindsByOAuthError[errorCode] ?? 'network',
    known ? `${known} (AADSTS${errorNo})` : `Failed to obtain access token: ${said}`,
  );
}
