import { limits } from '@guardianx/contracts';
import {
  CORE_SCHEMA,
  FAILSAFE_SCHEMA,
  load,
  mergeTag,
  nullCoreTag,
  YAMLException,
  type Schema,
} from 'js-yaml';
import { SigmaError } from './sigma-error';

export const isMap = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** A document past a limit, which no other reader should spend time on. */
export class YamlLimitError extends SigmaError {}

const deepest = 100;
const tooManyAliases = `YAML aliases may be used up to ${limits.yamlAliases} times`;

/** The reader counts an alias once, however often what holds it is repeated by other aliases. */
function checkAliases(content: unknown): void {
  const seen = new Set<object>();
  let repeats = 0;
  const visit = (value: unknown): void => {
    if (typeof value !== 'object' || value === null) return;
    if (seen.has(value) && ++repeats > limits.yamlAliases) throw new YamlLimitError(tooManyAliases);
    seen.add(value);
    for (const child of Object.values(value)) visit(child);
  };
  visit(content);
}

function readWith(schema: Schema, source: string): unknown {
  if (source.length > limits.ruleFileBytes) throw new SigmaError('a rule may hold up to 1 MiB');
  try {
    const content = load(source, { schema, maxAliases: limits.yamlAliases, maxDepth: deepest });
    if (source.includes('&')) checkAliases(content);
    return content;
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    const [{ reason }, line] = [error, (error.mark?.line ?? 0) + 1];
    if (reason.includes('maxAliases')) throw new YamlLimitError(tooManyAliases, line);
    if (!reason.includes('maxDepth')) throw new SigmaError(reason, line);
    throw new YamlLimitError(`YAML may nest up to ${deepest} levels deep`, line);
  }
}

const asWritten = FAILSAFE_SCHEMA.withTags(nullCoreTag, mergeTag);
const typed = CORE_SCHEMA.withTags(mergeTag);

/** Sigma's values are texts, so `0x10`, `007`, `1e5`, `no` and a date all stay as they were written. */
export const readAsWritten = (source: string): unknown => readWith(asWritten, source);

/** With numbers and Booleans, for the parts of a document that hold settings. */
export const readTyped = (source: string): unknown => readWith(typed, source);
