import { installFromConda } from '@guardianx/local-servers';
import { workspaceRoot, type Instance } from '@guardianx/testing';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';

const version = '1.2.3';
const folder = join(workspaceRoot, 'load-tests');

export const scenarios = readdirSync(folder)
  .filter((file) => file.endsWith('.js'))
  .map((file) => basename(file, '.js'));

/** The path of the program. */
export async function installK6(): Promise<string> {
  const programs = await installFromConda(
    {
      name: `k6-${version}`,
      packages: [`k6=${version}`],
      missing: 'k6',
      otherwise: 'run the scripts in load-tests with a k6 of your own',
    },
    { note: console.error },
  );
  return join(programs, 'k6');
}

/** By default k6 would report its use to its makers, and listen on a port. */
export const argumentsFor = (scenario: string): string[] => [
  'run',
  '--no-usage-report',
  '--address=',
  join(folder, `${scenario}.js`),
];

export const aimAt = ({ url, administrator }: Instance): Record<string, string> => ({
  TARGET_URL: url,
  GUARDIANX_ADMIN_EMAIL: administrator.email,
  GUARDIANX_ADMIN_PASSWORD: administrator.password,
});
