import { candidatesOf } from './candidates';
import { networkOf, widthOf, type Address } from './networks';

/** An allowed value covers just what it would match as an indicator. */
export class AllowList {
  private readonly values: Set<string>;
  private readonly lengths = new Map<number, number[]>();

  constructor(values: string[]) {
    this.values = new Set(values);
    for (const { first, bits } of values.flatMap((value) => networkOf(value) ?? [])) {
      const known = this.lengths.get(widthOf(first)) ?? [];
      if (!known.includes(bits)) this.lengths.set(widthOf(first), [...known, bits]);
    }
  }

  covers(text: string): boolean {
    const lengthsOf = (address: Address) => this.lengths.get(widthOf(address)) ?? [];
    return (
      this.values.size > 0 && candidatesOf(text, lengthsOf).some((value) => this.values.has(value))
    );
  }
}
