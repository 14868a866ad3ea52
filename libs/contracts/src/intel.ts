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
