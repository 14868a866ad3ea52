import { run } from './commands.js';
import { installPackages } from './debian.js';

const packages = ['bsdutils', 'openssl', 'rsyslog', 'rsyslog-elasticsearch', 'rsyslog-gnutls'];

/** Whether Debian's logger and rsyslog, which tests send real logs with, are there or could be installed. */
export async function ensureSenders() {
  const query = ['--show', '--showformat=${db:Status-Status} ', ...packages];
  const { output } = await run('dpkg-query', query, { quiet: true });
  if (output === 'installed '.repeat(packages.length)) return true;
  return installPackages("Installing Debian's rsyslog", packages);
}
