import type { RuleDefinition } from '@guardianx/contracts';
import { Document, parseDocument, visit, YAMLMap } from 'yaml';

export type Switches = Pick<RuleDefinition, 'isActive' | 'silent'>;

function toYaml(value: object): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      // As a block, such a text could lose its white space.
      if (/^\s|[\r\t ]\n|\s\s$/.test(String(node.value))) node.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
}

/** Sigma has no key for a switch, and a comment means nothing to other tools. */
const switchComment = /^# guardianx: (inactive silent|inactive|silent)\n/;

function writeSigma(sigma: string, { isActive, silent }: Switches): string {
  const words = [...(isActive ? [] : ['inactive']), ...(silent ? ['silent'] : [])];
  const comment = words.length === 0 ? '' : `# guardianx: ${words.join(' ')}\n`;
  return `${comment}${sigma}${sigma.endsWith('\n') ? '' : '\n'}`;
}

/** A rule as one YAML document: a Sigma rule's own text, or a native one without its defaults. */
export function writeRule(rule: RuleDefinition): string {
  if (rule.sigma !== undefined) return writeSigma(rule.sigma, rule);
  const { id, name, description, severity, isActive, silent, timeWindowSeconds, ...more } = rule;
  const { requiredPatterns, detectionLogic, groupBy, tags, tests, ...rest } = more;
  const written = {
    id,
    name,
    description: description || undefined,
    severity,
    isActive: isActive ? undefined : false,
    silent: silent ? true : undefined,
    timeWindowSeconds,
    requiredPatterns,
    detectionLogic: { ...detectionLogic, timeWindowSeconds: undefined },
    groupBy: groupBy.length > 0 ? groupBy : undefined,
    tags: tags.length > 0 ? tags : undefined,
    ...rest,
    tests,
  };
  return toYaml(written);
}

/** Undoes what `writeRule` does to a Sigma rule that is switched off or silent. */
export function readSwitches(rule: RuleDefinition): RuleDefinition {
  const [comment, words] = switchComment.exec(rule.sigma ?? '') ?? [];
  if (!comment || !words) return rule;
  return {
    ...rule,
    sigma: rule.sigma?.slice(comment.length),
    isActive: !words.includes('inactive'),
    silent: words.includes('silent'),
  };
}

/** Gives a Sigma document an `id`, so that a new title does not make it another rule. */
export function withSigmaId(sigma: string, id: string): string {
  const document = parseDocument(sigma);
  if (!(document.contents instanceof YAMLMap) || document.has('id')) return sigma;
  (document.contents as YAMLMap).items.splice(1, 0, document.createPair('id', id));
  return document.toString({ lineWidth: 0 });
}
