import { limits, type RuleDefinition } from '@guardianx/contracts';
import { z } from 'zod';
import { asNumber } from '../predicates/values';

const valueTypes = ['value_count', 'value_sum', 'value_avg', 'value_percentile'] as const;
const types = ['event_count', 'temporal', 'temporal_ordered', ...valueTypes] as const;

const name = z.string().min(1).max(200);
const oneOrMore = (most: number) =>
  z.preprocess((given) => (typeof given === 'string' ? [given] : given), z.array(name).max(most));

const unitSeconds: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400, w: 604_800 };
const timespanAdvice = 'Use a number and one of s, m, h, d and w, such as 90m';

const timespanSeconds = z
  .string(timespanAdvice)
  .regex(/^\d+[smhdw]$/, timespanAdvice)
  .transform((text) => parseInt(text) * (unitSeconds[text.slice(-1)] ?? 0))
  .pipe(z.number().min(1, 'It cannot be zero').max(limits.windowSeconds, 'The longest is 30d'));

const bound = z
  .preprocess(
    (given) => (typeof given === 'string' ? (asNumber(given) ?? given) : given),
    z.number('Use a number'),
  )
  .optional();
const comparisons = { gt: bound, gte: bound, lt: bound, lte: bound, eq: bound, neq: bound };

const comparisonAdvice =
  'Use comparisons, such as "gte: 10". An expression over rules is not supported';

const conditionSchema = z.strictObject(
  {
    ...comparisons,
    field: oneOrMore(10).optional(),
    percentile: z.number().min(0).max(100).optional(),
  },
  { error: ({ code }) => (code === 'invalid_type' ? comparisonAdvice : undefined) },
);

const shapeSchema = z.strictObject({
  type: z.enum(types, `Use one of ${types.join(', ')}`),
  rules: oneOrMore(limits.patternsPerRule).refine((rules) => rules.length > 0, 'Name a rule'),
  'group-by': oneOrMore(10).default([]),
  timespan: timespanSeconds,
  condition: conditionSchema.optional(),
  aliases: z.record(name, z.record(name, name)).default({}),
  generate: z.boolean().optional(),
});
export type Correlation = z.output<typeof shapeSchema>;

function conditionProblem({ type, condition = {}, rules }: Correlation): string | undefined {
  const { field = [], percentile, ...bounds } = condition;
  const isTemporal = type === 'temporal' || type === 'temporal_ordered';
  const takesField = valueTypes.some((one) => one === type);
  const least = leastCount(condition);
  if (!isTemporal && Object.keys(bounds).length === 0)
    return `${type} needs one of ${Object.keys(comparisons).join(', ')}`;
  if (takesField && field.length === 0) return `${type} needs a field`;
  if (!takesField && field.length > 0) return `${type} takes no field`;
  if (type !== 'value_count' && field.length > 1) return `${type} takes one field`;
  if (type !== 'value_percentile' && percentile !== undefined) return `${type} takes no percentile`;
  if (isTemporal && least > rules.length) return `There are only ${rules.length} rules to count`;
  if (type === 'temporal_ordered' && Object.keys(bounds).length > 0 && least !== rules.length)
    return 'temporal_ordered needs all of its rules, so leave the condition out';
  if (type.endsWith('_count') && Object.values(bounds).some((count) => count > limits.threshold))
    return `A count may be up to ${limits.threshold}`;
  return undefined;
}

/** The value of a Sigma document's `correlation` key. Its `timespan` comes out in seconds. */
export const correlationSchema = shapeSchema.superRefine((correlation, context) => {
  const message = conditionProblem(correlation);
  if (message) context.addIssue({ code: 'custom', path: ['condition'], message });
});

/** The smallest whole count that the lower bounds allow. */
export function leastCount({ gt = 0, gte = 1, eq = 1 }: Correlation['condition'] = {}): number {
  return Math.max(Math.floor(gt) + 1, Math.ceil(gte), Math.ceil(eq), 1);
}

/** Why no events can meet the condition. A rule that is stored already is not held to this. */
export function futilityOf({ type, condition = {}, rules }: Correlation): string | undefined {
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity, eq, neq } = condition;
  const holds = (value: number) =>
    value > gt &&
    value >= gte &&
    value < lt &&
    value <= lte &&
    value === (eq ?? value) &&
    value !== neq;
  const contradiction = 'No number meets all of these comparisons';
  if (!type.endsWith('_count') && type !== 'temporal') {
    const [low, high] = [Math.max(gt, gte), Math.min(lt, lte)];
    return (eq === undefined ? low < high || holds(low) : holds(eq)) ? undefined : contradiction;
  }
  const least = leastCount(condition);
  const most = type === 'temporal' ? rules.length : Infinity;
  if ([least, least + 1].some((count) => count <= most && holds(count))) return undefined;
  return holds(0)
    ? 'A window with no events is never judged. To find what did not happen, write a native rule with an absent pattern'
    : contradiction;
}

/** A correlation in the terms of a native rule, for lists. It is not what runs. */
export function outlineOf({
  type,
  timespan: timeWindowSeconds,
  condition,
  'group-by': groupBy,
}: Correlation): Pick<RuleDefinition, 'groupBy' | 'timeWindowSeconds' | 'detectionLogic'> {
  const operator =
    type === 'temporal' ? 'AND' : type === 'temporal_ordered' ? 'SEQUENCE' : 'FREQUENCY';
  return {
    groupBy,
    timeWindowSeconds,
    detectionLogic: {
      operator,
      timeWindowSeconds,
      ...(type.endsWith('_count') && {
        threshold: Math.min(leastCount(condition), limits.threshold),
      }),
    },
  };
}
