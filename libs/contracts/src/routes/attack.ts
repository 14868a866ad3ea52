import { z } from 'zod';
import { limits } from '../limits';
import type { RouteSpec } from './route';

const catalogueSchema = z.object({
  version: z.string().nullable().describe("ATT&CK's, where its bundle says"),
  loadedAt: z.iso
    .datetime()
    .nullable()
    .describe('Null until a bundle is loaded: only the techniques of the shipped rules have names'),
});

export const coverageLevels = ['none', 'idle', 'loaded', 'live'] as const;
export type CoverageLevel = (typeof coverageLevels)[number];

const techniqueSchema = z.object({
  id: z.string(),
  name: z.string().nullable(),
  tactics: z.array(z.string()).describe("Their ids. Without a name, a guess from the rules' tags"),
  level: z
    .enum(coverageLevels)
    .describe(
      '`idle`: none of its rules can alert. `loaded`: one can. `live`: and events of its kind arrive',
    ),
  rules: z.object({ total: z.number(), running: z.number(), withData: z.number() }),
  alerts: z.number(),
});
export type TechniqueCoverage = z.infer<typeof techniqueSchema>;

const coverageSchema = z.object({
  catalogue: catalogueSchema,
  tactics: z.array(z.object({ id: z.string(), name: z.string() })).describe('In matrix order'),
  techniques: z
    .array(techniqueSchema)
    .describe("By id. A technique counts its sub-techniques' too"),
});
export type Coverage = z.infer<typeof coverageSchema>;

const days = z.coerce.number().int().min(1).max(30).default(7).describe('For data and for alerts');

const reading = { method: 'GET', upstream: 'correlation', access: 'alerts:read' } as const;
const writing = { upstream: 'correlation', access: 'rules:write' } as const;

export const attackRoutes = {
  getAttackCoverage: {
    ...reading,
    path: '/api/attack/coverage',
    summary: "MITRE ATT&CK's techniques, with the rules and recent alerts of each",
    query: z.object({ days }),
    response: coverageSchema,
  },
  getAttackLayer: {
    ...reading,
    path: '/api/attack/layer',
    summary: 'The same, as a layer for the ATT&CK Navigator (format 4.5)',
    query: z.object({ days, by: z.enum(['coverage', 'alerts']).default('coverage') }),
    response: z.record(z.string(), z.unknown()),
  },
  uploadAttackCatalogue: {
    ...writing,
    method: 'PUT',
    path: '/api/attack/catalogue',
    summary: "Load the full catalogue from MITRE's STIX bundle, enterprise-attack.json",
    rawBody: ['application/octet-stream', 'application/stix+json'],
    bodyBytes: limits.attackBundleBytes,
    response: catalogueSchema,
  },
  fetchAttackCatalogue: {
    ...writing,
    method: 'POST',
    path: '/api/attack/catalogue/fetch',
    summary: 'Download that bundle from MITRE, and load it',
    response: catalogueSchema,
  },
} as const satisfies Record<string, RouteSpec>;
