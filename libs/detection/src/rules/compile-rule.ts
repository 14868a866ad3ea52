import type { RuleDefinition } from '@guardianx/contracts';
import { fieldReader } from '../predicates/field';
import { planCorrelation } from '../sigma/correlation-plan';
import { textReader, type CompiledRule, type RulePlan } from './compiled-rule';
import { Library } from './library';
import { sigmaDocumentOf } from './links';
import { planNative } from './plan-native';

/** A native rule needs nothing of the others, so its plan lasts as long as its definition. */
const nativePlans = new WeakMap<RuleDefinition, RulePlan>();

function nativePlanOf(definition: RuleDefinition): RulePlan {
  const plan = nativePlans.get(definition) ?? planNative(definition);
  nativePlans.set(definition, plan);
  return plan;
}

function planOf(
  id: string,
  definition: RuleDefinition,
  library: Library,
): RulePlan & { uses: string[] } {
  const document = sigmaDocumentOf(definition);
  const uses: string[] = [];
  if (!document) return { ...nativePlanOf(definition), uses };
  if (document.kind === 'sigma-filter') throw new Error('A filter only changes other rules');
  if (document.kind === 'sigma')
    return { ...planNative(definition, library.selectorOf(id, document)), uses };
  const plan = planCorrelation(document.correlation, (reference) => {
    const referent = library.find(reference);
    uses.push(referent.id);
    return referent;
  });
  return { ...plan, uses };
}

/** `library` holds the other rules and the lists that a Sigma rule may need. */
export function compileRule(
  id: string,
  definition: RuleDefinition,
  library = new Library([], []),
): CompiledRule {
  const plan = planOf(id, definition, library);
  const { inputs } = plan;
  const reader = inputs[0]?.reader ?? fieldReader;
  const groupReaders = definition.groupBy.map((name) => textReader(reader(name)));
  return {
    id,
    definition,
    ...plan,
    match: (event) =>
      inputs.reduce(
        (steps, { selector, contributionOf }) =>
          selector.matches(event) ? steps | (contributionOf(event)?.steps ?? 0) : steps,
        0,
      ),
    groupOf: (event) => groupReaders.map((read) => read(event)),
  };
}
