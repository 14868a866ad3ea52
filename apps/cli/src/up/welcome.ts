import { routes } from '@guardianx/contracts';
import { setupToken, signServiceToken } from '@guardianx/credentials';
import { formatAddress, urlOf, type Addresses } from './addresses';
import { call } from './client';

export async function startDemo(url: string, secret: string, signal: AbortSignal): Promise<void> {
  const token = await signServiceToken(secret, 'cli');
  await call(url, routes.setDemo, { body: { running: true }, token, signal });
}

/** What to tell the operator once everything is ready. */
export async function welcome(
  { gateway, syslog }: Addresses,
  dataDir: string,
  secret: string,
  signal: AbortSignal,
): Promise<string> {
  const url = urlOf(gateway);
  const lines = [
    '',
    'GuardianX is ready. Ctrl-C stops it.',
    '',
    `  Dashboard  ${url}`,
    `  Syslog     ${formatAddress(syslog)} (UDP and TCP)`,
    `  Data       ${dataDir}`,
    '',
  ];
  // With a token, as IP restrictions may leave this machine out.
  const token = await signServiceToken(secret, 'cli');
  if ((await call(url, routes.getSetup, { token, signal })).required) {
    // In the fragment, which a browser sends to no server and so to no access log.
    const link = `${url}/setup#token=${setupToken(secret)}`;
    lines.push('Create the first administrator with this one-time link:', '', `  ${link}`, '');
  }
  return lines.join('\n');
}
