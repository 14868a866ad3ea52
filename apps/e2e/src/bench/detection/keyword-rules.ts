import { Random } from '../../random';
import { word } from './windows-programs';

export const guessing = { name: 'guessing', threshold: 5, windowSeconds: 3600 };

/** Two that the logs often hold, and 98 that they do not, as is usual for signatures. */
function drawKeywords(): string[] {
  const random = new Random(2);
  const keywords = new Set(['apt-get upgrade', 'certbot renew']);
  while (keywords.size < 100) {
    const start = random.pick(['/tmp/', 'error: ', 'Failed ', 'session ', 'user ', '--', '']);
    keywords.add(start + word(random) + random.pick(['.sh', ' denied', '=', '_exec']));
  }
  return [...keywords];
}

const keywords = drawKeywords();

const nativeRule = (id: string, text: string, logic: object, groupBy: string) => ({
  id,
  name: id,
  description: text,
  severity: 'low',
  timeWindowSeconds: guessing.windowSeconds,
  requiredPatterns: [{ fieldName: 'message', operation: 'contains', value: text }],
  detectionLogic: { timeWindowSeconds: guessing.windowSeconds, ...logic },
  groupBy: [groupBy],
});

export const nativeRules = JSON.stringify([
  nativeRule(
    guessing.name,
    'Failed password for',
    { operator: 'FREQUENCY', threshold: guessing.threshold },
    'source.ip',
  ),
  ...keywords.map((text, index) =>
    nativeRule(`keyword-${index}`, text, { operator: 'OR' }, 'host.name'),
  ),
]);

/** The same rules for sec. A substring is its cheapest kind of pattern. */
export const secRules = [
  String.raw`type=SingleWithThreshold
ptype=RegExp
pattern=Failed password for .* from (\S+) port
continue=TakeNext
desc=$1
action=write - ${guessing.name} $1
window=${guessing.windowSeconds}
thresh=${guessing.threshold}`,
  ...keywords.map(
    (text, index) => `type=Single
ptype=SubStr
pattern=${text.replaceAll(' ', '\\s')}
continue=TakeNext
desc=keyword-${index}
action=write - keyword-${index}`,
  ),
].join('\n\n');
