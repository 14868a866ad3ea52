import { createTransport } from 'nodemailer';
import { isLoopback, mailSettings, readSettings } from '../settings';

export interface MailSettings {
  url: string;
  from: string;
}

export function readMailSettings(environment: NodeJS.ProcessEnv): MailSettings | undefined {
  const { GUARDIANX_SMTP_URL: url, GUARDIANX_MAIL_FROM: from } = readSettings(
    mailSettings,
    environment,
  );
  return url && from ? { url, from } : undefined;
}

/** The library's own would wait ten minutes for a server that has gone quiet. */
const timeouts = { connectionTimeout: '30000', socketTimeout: '60000' };

export function mailTransport(settings: MailSettings) {
  const url = new URL(settings.url);
  // Left to choose, the library sends in the clear to a server that offers no STARTTLS.
  const defaults = isLoopback(url) ? timeouts : { ...timeouts, requireTLS: 'true' };
  for (const [name, value] of Object.entries(defaults))
    if (!url.searchParams.has(name)) url.searchParams.set(name, value);
  return createTransport(url.href, { from: settings.from });
}
export type MailTransport = ReturnType<typeof mailTransport>;

/** In SMTP a 5xx is final, and a 4xx asks for another try. */
export const isFinalMailError = (error: unknown): boolean =>
  ((error as { responseCode?: number }).responseCode ?? 0) >= 500;
