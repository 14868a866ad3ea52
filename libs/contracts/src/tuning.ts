import { z } from 'zod';
import { fieldValueSchema } from './alert';
import { limits } from './limits';

export const exceptionDraftSchema = z.strictObject({
  conditions: z
    .array(fieldValueSchema)
    .min(1)
    .max(20)
    .describe('The rule ignores an event that has all of these values, in any letter case'),
  reason: z.string().trim().min(1).max(2000),
  expiresAt: z.iso.datetime({ offset: true }).describe('It covers the events received before this'),
  alertId: z.string().max(100).optional().describe('The alert that it was made from'),
});

export const exceptionSchema = z.object({
  id: z.string(),
  ruleId: z.string(),
  ...exceptionDraftSchema.shape,
  createdBy: z.string(),
  createdAt: z.iso.datetime(),
});
export type RuleException = z.infer<typeof exceptionSchema>;

export const listNameSchema = z
  .string()
  .regex(/^\w[\w.-]{0,99}$/, 'Use up to 100 letters, digits, dots, dashes and underscores');
export const listValuesSchema = z.array(z.string().min(1).max(2000)).max(limits.listValues);

/** What Sigma's `expand` puts in place of `%name%`. */
export const namedListSchema = z.object({ name: listNameSchema, values: listValuesSchema });
export type NamedList = z.infer<typeof namedListSchema>;
