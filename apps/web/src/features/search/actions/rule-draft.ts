import { limits, ruleSeveritySchema, type RouteInput, type routes } from '@guardianx/contracts';
import { z } from 'zod';

const wholeNumber = (least: number, most: number) => {
  const message = `Use a whole number from ${least} to ${most.toLocaleString('en')}`;
  return z.coerce.number(message).int(message).min(least, message).max(most, message);
};

/** What the dialog asks for. Without a threshold, every match raises an alert. */
export const everyMatchSchema = z.object({
  name: z.string('Rule name is required').trim().min(1, 'Rule name is required').max(200),
  severity: ruleSeveritySchema,
  groupBy: z.string().default(''),
});
export const thresholdSchema = everyMatchSchema.extend({
  threshold: wholeNumber(2, limits.threshold),
  minutes: wholeNumber(1, limits.windowSeconds / 60),
});
export type RuleDraft = z.output<typeof everyMatchSchema> & {
  threshold?: number;
  minutes?: number;
};

export function ruleOf(query: string, draft: RuleDraft) {
  const { name, severity, groupBy, threshold = 1, minutes } = draft;
  return {
    name,
    severity,
    requiredPatterns: [{ fieldName: '*', operation: 'search', value: query }],
    detectionLogic: {
      operator: 'FREQUENCY',
      threshold,
      timeWindowSeconds: minutes && minutes * 60,
    },
    groupBy: groupBy
      .split(',')
      .map((field) => field.trim())
      .filter(Boolean),
  } satisfies NonNullable<RouteInput<typeof routes.createRule>['body']>;
}
