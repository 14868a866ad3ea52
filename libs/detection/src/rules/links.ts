import type { RuleDefinition } from '@guardianx/contracts';
import { listsNeededBy, parseSigma, type SigmaDocument } from '../sigma/document';
import type { RuleLinks } from './link-rules';

type Source = Pick<RuleDefinition, 'sigma'>;

/** A rule set is rebuilt at every change, from definitions that are mostly the same objects. */
const documents = new WeakMap<Source, SigmaDocument>();

/** Undefined for a native rule. */
export function sigmaDocumentOf(definition: Source): SigmaDocument | undefined {
  if (definition.sigma === undefined) return undefined;
  const document = documents.get(definition) ?? parseSigma(definition.sigma);
  documents.set(definition, document);
  return document;
}

/** Spares a definition from being parsed and compiled, if an earlier one has the same Sigma text. */
export function keepDocument(earlier: Source, definition: Source): void {
  const document = earlier.sigma === definition.sigma && documents.get(earlier);
  if (document) documents.set(definition, document);
}

function referencesOf(document: SigmaDocument): string[] {
  if (document.kind === 'sigma-correlation') return document.correlation.rules;
  return document.kind === 'sigma-filter' && document.rules !== 'any' ? document.rules : [];
}

/** An alias that names every rule is whole, and what else it names does no harm. */
function aliasedBy(document: SigmaDocument): string[] {
  if (document.kind !== 'sigma-correlation') return [];
  const { aliases, rules } = document.correlation;
  return Object.values(aliases)
    .filter((byRule) => !rules.every((rule) => Object.hasOwn(byRule, rule)))
    .flatMap((byRule) => Object.keys(byRule).filter((name) => !rules.includes(name)));
}

export function linksOf(definition: Source): RuleLinks {
  const document = sigmaDocumentOf(definition);
  if (!document) return { kind: 'native', rules: [], lists: [], generate: false };
  const { kind, name } = document;
  const aliased = aliasedBy(document);
  return {
    kind,
    ...(name !== undefined && { name }),
    rules: referencesOf(document),
    ...(aliased.length > 0 && { aliased }),
    lists: listsNeededBy(document),
    generate: kind === 'sigma-correlation' && document.correlation.generate === true,
  };
}
