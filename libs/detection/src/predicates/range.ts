import { severities, type Scalar } from '@guardianx/contracts';
import { asIpv4, asIpv6 } from './address';
import type { ValueTest } from './predicate';
import { asNumber, lower } from './values';

const isoTime =
  /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(?:Z|([+-]\d\d)(?::?(\d\d))?)?)?$/i;

/** An ISO 8601 time in milliseconds. With no zone it is UTC, and a date alone is its midnight. */
function asInstant(value: Scalar): number | undefined {
  const parts = typeof value === 'string' ? isoTime.exec(value) : null;
  if (!parts) return undefined;
  const [, date = '', day, time = '00:00', hours = '+00', minutes = '00'] = parts;
  // Date reads 30 February as a day in March.
  if (Number(day) > 28 && new Date(date).getUTCDate() !== Number(day)) return undefined;
  const instant = Date.parse(`${date}T${time}${hours}:${minutes}`);
  return Number.isNaN(instant) ? undefined : instant;
}

const ranks = new Map<string, number>(severities.map((name, index) => [name, -index]));

/** The ways to put values in order. Each gives a value's place, or undefined where it has none. */
export const scales = {
  number: asNumber,
  time: asInstant,
  ipv4: asIpv4,
  ipv6: asIpv6,
  severity: (value) => ranks.get(lower(value)),
  text: (value) => (typeof value === 'string' ? lower(value) : undefined),
} satisfies Record<string, (value: Scalar) => number | string | undefined>;
export type Scale = keyof typeof scales;

export interface Bound {
  /** On the range's scale. */
  place: number | string;
  isIncluded: boolean;
}

export interface Range {
  scale: Scale;
  low?: Bound | undefined;
  high?: Bound | undefined;
}

export function inRange({ scale, low, high }: Range): ValueTest {
  const placeOf = scales[scale];
  return (value) => {
    const place = placeOf(value);
    return (
      place !== undefined &&
      (!low || place > low.place || (low.isIncluded && place === low.place)) &&
      (!high || place < high.place || (high.isIncluded && place === high.place))
    );
  };
}
