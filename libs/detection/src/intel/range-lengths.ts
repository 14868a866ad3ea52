import { networkOf, type Address } from './networks';

const bucketOf = (address: Address) =>
  typeof address === 'number' ? address >>> 16 : address.slice(0, 5);

const none: readonly number[] = [];

/**
 * The prefix lengths that occur in each /16 of IPv4 and each /20 of IPv6, so that an address is tried
 * at one or two lengths, not twenty. It never forgets, since a stale length costs only a look-up.
 */
export class RangeLengths {
  private readonly lengths = new Map<number | string, number[]>();

  /** Takes any indicator's value. No IPv6 range may be wider than a bucket. */
  note(value: string): void {
    const range = value.includes('/') && !value.includes('//') ? networkOf(value) : undefined;
    if (!range) return;
    const { first, bits } = range;
    const buckets = typeof first === 'number' ? Math.ceil(2 ** (16 - bits)) : 1;
    for (let step = 0; step < buckets; step++) {
      const bucket = bucketOf(typeof first === 'number' ? first + step * 2 ** 16 : first);
      const known = this.lengths.get(bucket) ?? none;
      if (!known.includes(bits))
        this.lengths.set(
          bucket,
          [...known, bits].sort((a, b) => b - a),
        );
    }
  }

  readonly of = (address: Address): readonly number[] =>
    this.lengths.get(bucketOf(address)) ?? none;
}
