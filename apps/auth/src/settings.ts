import type { ProviderId } from '@guardianx/contracts';
import {
  accountSettings,
  readMailSettings,
  readSettings,
  type MailSettings,
} from '@guardianx/platform';
import type { z } from 'zod';

type Environment = z.infer<typeof accountSettings>;

export interface ProviderClient {
  /** The issuer, or for GitHub the site. */
  url: URL;
  clientId: string;
  clientSecret: string;
}

export interface SmsSettings {
  url: URL;
  authorization: string | undefined;
  format: 'json' | 'form';
  fields: [string, string][];
}

/** The outside services that accounts may use. Each is optional. */
export abstract class AuthSettings {
  abstract readonly mail: MailSettings | undefined;
  abstract readonly sms: SmsSettings | undefined;
  abstract readonly providers: Record<ProviderId, { name: string; client?: ProviderClient }>;
}

export function readAuthSettings(environment: NodeJS.ProcessEnv): AuthSettings {
  const env = readSettings(accountSettings, environment);
  const google = new URL('https://accounts.google.com');
  return {
    mail: readMailSettings(environment),
    sms: env.GUARDIANX_SMS_URL && {
      url: env.GUARDIANX_SMS_URL,
      authorization: env.GUARDIANX_SMS_AUTHORIZATION,
      format: env.GUARDIANX_SMS_FORMAT,
      fields: env.GUARDIANX_SMS_FIELDS,
    },
    providers: {
      google: { name: 'Google', client: clientOf(env, 'GOOGLE', google) },
      github: { name: 'GitHub', client: clientOf(env, 'GITHUB', env.GUARDIANX_GITHUB_URL) },
      oidc: {
        name: env.GUARDIANX_OIDC_NAME,
        client: clientOf(env, 'OIDC', env.GUARDIANX_OIDC_ISSUER),
      },
    },
  };
}

function clientOf(env: Environment, name: Uppercase<ProviderId>, url: URL | undefined) {
  const clientId = env[`GUARDIANX_${name}_CLIENT_ID`];
  const clientSecret = env[`GUARDIANX_${name}_CLIENT_SECRET`];
  return url && clientId && clientSecret ? { url, clientId, clientSecret } : undefined;
}
