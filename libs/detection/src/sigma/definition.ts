import { ruleDefinitionSchema, type RuleDefinition } from '@guardianx/contracts';
import { hashText } from '../hash-text';
import { compileDetection } from './compile';
import { futilityOf, outlineOf } from './correlation';
import { checkLogSourceKeys, documentOf, parseWith, textAt, type SigmaDocument } from './document';
import { quoted, SigmaError } from './sigma-error';
import { readAsWritten, readTyped } from './yaml';

type Content = Record<string, unknown>;

const severities = new Map([
  ['informational', 'low'],
  ...['low', 'medium', 'high', 'critical'].map((level) => [level, level] as const),
]);

/** The document's key for each of a definition's that is spelt otherwise. */
const sigmaKeys = new Map<unknown, string>([
  ['name', 'title'],
  ['falsePositives', 'falsepositives'],
]);

// Sigma allows longer texts than a rule shows. The document keeps them whole.
const [longestName, longestDescription] = [200, 4000];

/** A text that cannot be an id as it is gets a hash, as two such texts may differ only in what is lost. */
export function idOf(text: string): string {
  if (/^[A-Za-z0-9][\w.-]{0,99}$/.test(text)) return text;
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? ['rule'];
  return `${words.join('-').slice(0, 80)}-${hashText(text).toString(16).padStart(8, '0')}`;
}

/** Where Sigma asks for a list, people also write one value, and leave entries empty. */
function listAt(content: Content, key: string): unknown[] | undefined {
  const entries = [content[key] ?? []].flat().filter(Boolean);
  // `- Backups: at night` is a map to YAML, and a sentence to its author.
  const texts = entries.map((entry) =>
    typeof entry === 'object'
      ? Object.entries(entry)
          .map((pair) => pair.join(': '))
          .join(', ')
      : entry,
  );
  return texts.length > 0 ? texts : undefined;
}

/** Beside `correlation` they would pass for the author's own keys, and change its meaning in silence. */
const correlationKeys = ['group-by', 'aliases', 'condition'];

function outlineOfDocument(document: SigmaDocument, content: Content) {
  if (document.kind === 'sigma-correlation') {
    const stray = correlationKeys.find((key) => key in content);
    if (stray)
      throw new SigmaError(`indent "${stray}", so that it is under "correlation"`, [stray]);
    const futility = futilityOf(document.correlation);
    if (futility) throw new SigmaError(futility, ['correlation', 'condition']);
    return outlineOf(document.correlation);
  }
  checkLogSourceKeys(content);
  const { logsource, detection, kind } = document;
  // Compiling finds what is wrong with the values. What the lists hold is not known yet.
  compileDetection(detection, logsource, () => []);
  return {
    ...(Object.keys(logsource).length > 0 && { logsource }),
    groupBy: kind === 'sigma' ? ['host.name'] : [],
    detectionLogic: { operator: 'OR' },
  };
}

/** `content` is what `readAsWritten` makes of `source`. */
export function definitionOfContent(
  given: unknown,
  source: string,
): RuleDefinition & { id: string } {
  const document = documentOf(given, source);
  const content = given as Content;
  const title = textAt(content, 'title')?.trim();
  if (!title) throw new SigmaError('it needs a title', ['title']);
  const level = textAt(content, 'level') ?? 'medium';
  const severity = severities.get(level.toLowerCase());
  if (!severity) {
    const reason = `level must be one of ${[...severities.keys()].join(', ')}, not ${quoted(level)}`;
    throw new SigmaError(reason, ['level']);
  }
  const id = idOf(textAt(content, 'id') || document.name || title);
  const parts = Object.entries({
    id,
    name: title.slice(0, longestName),
    description: textAt(content, 'description')?.trim().slice(0, longestDescription),
    severity,
    tags: listAt(content, 'tags'),
    author: listAt(content, 'author')?.join(', '),
    references: listAt(content, 'references'),
    falsePositives: listAt(content, 'falsepositives'),
    runbook: textAt(content, 'runbook'),
    tests: content.tests ? (readTyped(source) as Content).tests : undefined,
    requiredPatterns: [],
    sigma: source,
    ...outlineOfDocument(document, content),
  }).filter(([, value]) => value !== undefined);
  const definition = parseWith(ruleDefinitionSchema, Object.fromEntries(parts), (path) =>
    path.map((key, depth) => (depth === 0 && sigmaKeys.get(key)) || key),
  );
  return { ...definition, id };
}

/** One Sigma document as a rule, checked throughout. Throws the reason where it cannot run. */
export const definitionOfSigma = (source: string): RuleDefinition & { id: string } =>
  definitionOfContent(readAsWritten(source), source);
