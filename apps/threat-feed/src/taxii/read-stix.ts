import type { IndicatorType } from '@guardianx/contracts';
import { readIndicator } from '@guardianx/detection';
import { textAt, utcTimeAt } from '@guardianx/parsers';
import type { ReportVersion } from '../feeds/report-versions';
import { isSet, msOf } from '../feeds/values';
import type { ReportedIndicator } from '../indicators/report';
import { readStixPattern } from './stix-pattern';

export interface StixIndicator extends ReportVersion {
  name: string;
  indicators: ReportedIndicator[];
  /** Why it, or a part of it, is not matched. It still replaces its earlier versions. */
  problem?: string;
}

const typesByPath: [RegExp, IndicatorType][] = [
  [/^ipv[46]-addr:value$/, 'address'],
  [/^domain-name:value$/, 'domain'],
  [/^url:value$/, 'url'],
  [/^(?:file|artifact):hashes\.(?:md5|sha-?(?:1|256|512))$/, 'hash'],
];
/** An end of a connection is an address or a name. */
const endOfTraffic = /^network-traffic:(?:src|dst)_ref\.value$/;

function readPattern(object: unknown): Pick<StixIndicator, 'indicators' | 'problem'> {
  // STIX 2.0 has no `pattern_type`.
  const language = textAt(object, 'pattern_type') ?? 'stix';
  if (language !== 'stix') return { indicators: [], problem: `Its pattern is in ${language}` };
  const equalities = readStixPattern(textAt(object, 'pattern') ?? '');
  if (!equalities)
    return { indicators: [], problem: 'Its pattern is not one equality, or an OR of them' };

  const found = equalities.map(({ path, value }) => {
    const type = typesByPath.find(([shape]) => shape.test(path))?.[1];
    return type || endOfTraffic.test(path) ? readIndicator(value, type) : `${path} is not matched`;
  });
  const indicators = found.filter((it) => typeof it !== 'string');
  const problem = found.find((it) => typeof it === 'string');
  return { indicators, problem: found.length > 0 ? problem : 'Its pattern holds no text to match' };
}

/** Versions may be less than a millisecond apart. */
const beyondMilliseconds = (time = '') => Number(`0.${/\.\d{3}(\d+)/.exec(time)?.[1] ?? 0}`);

/** Gives the reason where an object is no indicator that can be told from its other versions. */
export function readStixIndicator(object: unknown): StixIndicator | string {
  const id = textAt(object, 'id')?.slice(0, 200);
  const modified = msOf(utcTimeAt(object, 'modified'));
  if (id === undefined) return 'A STIX object has no id';
  if (modified === undefined) return `${id} has no valid time in "modified"`;

  const validity = {
    validFrom: msOf(utcTimeAt(object, 'valid_from')),
    validUntil: msOf(utcTimeAt(object, 'valid_until')),
    revoked: isSet(textAt(object, 'revoked')),
  };
  const { indicators, problem } = readPattern(object);
  return {
    id,
    version: modified + beyondMilliseconds(textAt(object, 'modified')),
    name: textAt(object, 'name')?.slice(0, 500) ?? id,
    indicators: indicators.map((indicator) => ({ ...indicator, ...validity })),
    problem: problem && `${id}: ${problem}`,
  };
}
