import { z } from 'zod';

/** A `hash` is an MD5, SHA-1, SHA-256 or SHA-512 digest, or an import hash. */
export const indicatorTypes = ['address', 'range', 'domain', 'url', 'hash'] as const;
export type IndicatorType = (typeof indicatorTypes)[number];

export const indicatorSchema = z.object({
  type: z.enum(indicatorTypes),
  value: z.string().describe('Normalised, so that no two types share a value'),
});
export type Indicator = z.infer<typeof indicatorSchema>;

/** The most severe first. */
export const indicatorSeverities = ['critical', 'high', 'medium', 'low'] as const;
export const indicatorSeveritySchema = z.enum(indicatorSeverities);
export type IndicatorSeverity = z.infer<typeof indicatorSeveritySchema>;

/** Only a `live` indicator is matched. One that would match ordinary traffic is `ignored`. */
export const indicatorStates = ['live', 'pending', 'expired', 'revoked', 'ignored'] as const;
export type IndicatorState = (typeof indicatorStates)[number];

/** An indicator, as one report gives it. */
export const listedIndicatorSchema = z.object({
  ...indicatorSchema.shape,
  severity: indicatorSeveritySchema,
  state: z.enum(indicatorStates),
  ignoredBecause: z.string().optional(),
  validFrom: z.iso.datetime().nullable(),
  validUntil: z.iso.datetime().nullable(),
  addedAt: z.iso.datetime(),
});
export type ListedIndicator = z.infer<typeof listedIndicatorSchema>;

/** The mark of a hit. Only GuardianX sets these fields: a sender's own move to `sender.*`. */
export const markFields = {
  /** The first six are about the most severe indicator that the event holds. */
  name: 'threat.indicator.name',
  type: 'threat.indicator.type',
  severity: 'threat.indicator.severity',
  field: 'threat.indicator.matched.field',
  atomic: 'threat.indicator.matched.atomic',
  feeds: 'threat.feed.name',
  /** Every indicator that it holds, and in the same order the fields that hold them. */
  allNames: 'threat.enrichments.indicator.name',
  allFields: 'threat.enrichments.matched.field',
} as const;

/** The `sourceType` of the notices in which GuardianX tells what a hunt has found. */
export const huntNoticeType = 'guardianx-hunt';

/** What one feed says of a value, as it travels. The feed is an index into its shard's names. */
export type PackedListing = [
  feed: number,
  severity: number,
  serial: number,
  validFrom?: number | null,
  validUntil?: number | null,
];

/** The topic's keys are a fixed set, and each record replaces its key's last, so it stays bounded. */
export const indicatorRecordSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('shard'),
    shard: z.number(),
    feeds: z.array(z.string()),
    /** A line for each listing: its value, a space, and a `PackedListing` as JSON. */
    lines: z.string(),
  }),
  z.object({ kind: z.literal('allow-list'), values: z.array(z.string()) }),
  /** Every listing up to this serial lies before it. */
  z.object({ kind: z.literal('head'), serial: z.number() }),
]);
export type IndicatorRecord = z.infer<typeof indicatorRecordSchema>;
