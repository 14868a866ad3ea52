import {
  ownSignInType,
  ownSource,
  subjects,
  subjectWords,
  type SecurityEvent,
  type Severity,
  type Subject,
} from '@guardianx/contracts';

/** One combination of the values that the dashboard filters by, and how many events have it. */
export interface Facet {
  source: string;
  sourceType: string;
  category?: string | undefined;
  severity: Severity;
  subjects: Subject[];
  count: number;
}

export const isOwnSignIn = ({ source, sourceType }: Facet): boolean =>
  source === ownSource && sourceType === ownSignInType;

const subjectPatterns = subjects.map((subject) => new RegExp(subjectWords[subject].join('|'), 'i'));

function subjectBits({ category = '', message }: SecurityEvent): number {
  return subjectPatterns.reduce(
    (bits, pattern, index) =>
      pattern.test(category) || pattern.test(message) ? bits | (1 << index) : bits,
    0,
  );
}

/** Facets are numbered by first appearance, so adding events to a block renumbers none. */
export function facetsOf(events: SecurityEvent[]): { facets: Facet[]; facetOfRow: number[] } {
  const facets: Facet[] = [];
  const bySource = new Map<string, { facet: Facet; bits: number; number: number }[]>();
  const facetOfRow = events.map((event) => {
    const { source, sourceType, category, severity } = event;
    const bits = subjectBits(event);
    const known = bySource.get(source) ?? [];
    let found = known.find(
      (entry) =>
        entry.bits === bits &&
        entry.facet.severity === severity &&
        entry.facet.category === category &&
        entry.facet.sourceType === sourceType,
    );
    if (!found) {
      const named = subjects.filter((_subject, index) => bits & (1 << index));
      found = {
        facet: { source, sourceType, category, severity, subjects: named, count: 0 },
        bits,
        number: facets.length,
      };
      facets.push(found.facet);
      known.push(found);
      bySource.set(source, known);
    }
    found.facet.count++;
    return found.number;
  });
  return { facets, facetOfRow };
}
