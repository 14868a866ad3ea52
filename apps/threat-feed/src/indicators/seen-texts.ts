import { hashText } from '@guardianx/detection';

/** Never 0, which marks a free slot. */
const fingerprintOf = (text: string) =>
  1 + hashText(text) * 2 ** 21 + (hashText(text, 0x9e3779b9) >>> 11);

/** Keeps 53 bits of each text, outside the heap. A `Set` of a million raises a process's peak by 200 MB. */
export class SeenTexts {
  size = 0;
  private slots = new Float64Array(1024);

  has(text: string): boolean {
    return this.slots[this.slotOf(fingerprintOf(text))] !== 0;
  }

  add(text: string): void {
    if (this.size >= this.slots.length / 2) this.grow();
    const fingerprint = fingerprintOf(text);
    const slot = this.slotOf(fingerprint);
    if (this.slots[slot] === 0) this.size++;
    this.slots[slot] = fingerprint;
  }

  /** Where a fingerprint is, or else the free slot where it belongs. */
  private slotOf(fingerprint: number): number {
    const { slots } = this;
    let slot = fingerprint % slots.length;
    while (slots[slot] !== 0 && slots[slot] !== fingerprint) slot = (slot + 1) % slots.length;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(2 * old.length);
    for (const fingerprint of old) this.slots[this.slotOf(fingerprint)] = fingerprint;
  }
}
