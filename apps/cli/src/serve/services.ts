import type { ServiceDefinition } from '@guardianx/platform';

interface Entry {
  /** Parts that can run, and so scale, apart from each other. */
  roles: string[];
  load: () => Promise<{ service: ServiceDefinition }>;
}

export const services = new Map<string, Entry>([
  ['gateway', { roles: [], load: () => import('@guardianx/gateway') }],
  ['auth', { roles: [], load: () => import('@guardianx/auth') }],
  ['audit', { roles: [], load: () => import('@guardianx/audit') }],
  ['o365-connector', { roles: [], load: () => import('@guardianx/o365-connector') }],
  ['threat-feed', { roles: [], load: () => import('@guardianx/threat-feed') }],
  [
    'ingestion',
    {
      roles: ['intake', 'normalise', 'store', 'search'],
      load: () => import('@guardianx/ingestion'),
    },
  ],
  [
    'correlation',
    { roles: ['api', 'match', 'evaluate'], load: () => import('@guardianx/correlation') },
  ],
  ['anomaly', { roles: ['api', 'measure', 'score'], load: () => import('@guardianx/anomaly') }],
  ['physical', { roles: [], load: () => import('@guardianx/physical') }],
  ['response', { roles: [], load: () => import('@guardianx/response') }],
]);

export const loadServices = (): Promise<ServiceDefinition[]> =>
  Promise.all([...services.values()].map(async ({ load }) => (await load()).service));

/** Reads `service` or `service:role,role` arguments. A service that is named twice runs once. */
export function chooseServices(names: string[]): Entry[] {
  const chosen = new Map<string, Entry>();
  for (const argument of names) {
    const [name = '', roleList] = argument.split(':');
    const entry = services.get(name);
    if (!entry)
      throw new Error(
        `There is no service "${name}". Choose from ${[...services.keys()].join(', ')}.`,
      );

    const roles = roleList?.split(',') ?? entry.roles;
    const unknown = roles.find((role) => !entry.roles.includes(role));
    if (unknown !== undefined) {
      throw new Error(
        `${name} has no role "${unknown}". Its roles are: ${entry.roles.join(', ') || 'none'}.`,
      );
    }
    chosen.set(name, { ...entry, roles: [...(chosen.get(name)?.roles ?? []), ...roles] });
  }
  return [...chosen.values()];
}
