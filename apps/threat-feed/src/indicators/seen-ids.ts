import { hashText, sortedIndexOf } from '@guardianx/detection';

const fingerprintOf = (id: string) => hashText(id) * 2 ** 21 + (hashText(id, 0x9e3779b9) >>> 11);

/** Keeps 53 bits of each id: 8 MB for a million, where a set of them would take over 100. */
export class SeenIds {
  private readonly fingerprints: number[] = [];

  add(id: string): void {
    this.fingerprints.push(fingerprintOf(id));
  }

  /** Gives the test for the ids that have been added. */
  close(): (id: string) => boolean {
    const sorted = Float64Array.from(this.fingerprints).sort();
    return (id) => sortedIndexOf(sorted, fingerprintOf(id)) >= 0;
  }
}
