import { z } from 'zod';
import type { RouteSpec } from './route';

const placeSchema = z
  .object({
    countryCode: z.string(),
    country: z.string(),
    region: z.string(),
    city: z.string(),
    latitude: z.number(),
    longitude: z.number(),
    asn: z.number(),
    owner: z.string().describe("The network's"),
  })
  .partial();
export type Place = z.infer<typeof placeSchema>;

export const addressRoutes = {
  locateAddress: {
    method: 'GET',
    path: '/api/addresses/:address',
    upstream: 'ingestion',
    access: 'events:read',
    summary: 'Where an address is and who owns its network, as far as the MMDB files say',
    response: z.object({
      place: placeSchema.nullable(),
      credit: z.string().nullable().describe('Whose data it is, where it is the bundled data'),
    }),
  },
} as const satisfies Record<string, RouteSpec>;
