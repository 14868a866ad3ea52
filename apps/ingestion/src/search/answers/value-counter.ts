import type { FieldCounts, FieldValue } from '@guardianx/contracts';

/** What one search may spend on the values that it counts, in characters, and what each costs besides. */
const budget = 24 * 1024 * 1024;
const overhead = 64;

type Sort = 'most' | 'least';

/** Counts the values of one field, exactly until there are more than its share of memory holds. */
export class ValueCounter {
  private readonly counts = new Map<string, { count: number }>();
  private missing = 0;
  private room: number;
  private distinctAtLeast = 0;

  constructor(
    private readonly field: string,
    fieldsCounted: number,
  ) {
    this.room = budget / fieldsCounted;
  }

  get distinct(): number {
    return Math.max(this.counts.size, this.distinctAtLeast);
  }

  /** An event with a list counts once for each different element. */
  add(value: FieldValue | undefined, events: number): void {
    if (value === undefined || (Array.isArray(value) && value.length === 0)) this.missing += events;
    else if (!Array.isArray(value)) this.addText(String(value), events);
    else for (const text of new Set(value.map(String))) this.addText(text, events);
  }

  top(limit: number, sort: Sort): FieldCounts {
    const sign = sort === 'most' ? -1 : 1;
    const edge = this.countAt(sort === 'most' ? this.counts.size - limit : limit - 1);
    const values: FieldCounts['values'] = [];
    for (const [value, { count }] of this.counts)
      if (sign * (count - edge) <= 0) values.push({ value, count });
    values.sort((a, b) => sign * (a.count - b.count) || (a.value < b.value ? -1 : 1));
    return {
      field: this.field,
      values: values.slice(0, limit),
      distinct: this.distinct,
      missing: this.missing,
      isExact: this.distinctAtLeast === 0,
    };
  }

  private addText(text: string, events: number): void {
    const known = this.counts.get(text);
    if (known) return void (known.count += events);
    this.counts.set(text, { count: events });
    this.room -= text.length + overhead;
    if (this.room < 0) this.forgetRarest();
  }

  /** The count that stands at a rank, from the least upwards. */
  private countAt(rank: number): number {
    const counts = Float64Array.from(this.counts.values(), ({ count }) => count).sort();
    return counts[Math.max(0, Math.min(rank, counts.length - 1))] ?? 0;
  }

  /** Drops half. One that comes again starts from nothing, so counts are now lower bounds. */
  private forgetRarest(): void {
    this.distinctAtLeast = Math.max(this.distinctAtLeast, this.counts.size);
    const median = this.countAt(this.counts.size >> 1);
    for (const [text, { count }] of this.counts) {
      if (count > median) continue;
      this.counts.delete(text);
      this.room += text.length + overhead;
      if (this.counts.size <= this.distinctAtLeast / 2 && this.room > 0) return;
    }
  }
}
