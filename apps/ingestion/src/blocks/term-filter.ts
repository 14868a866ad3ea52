import type { FieldValue, SecurityEvent } from '@guardianx/contracts';
import { hashText } from '@guardianx/detection';

/** Part of the block format: a block that did not index a field would be skipped wrongly. */
const indexedFields = ['source.ip', 'destination.ip', 'user.name', 'host.name'];

// About one false positive in a thousand.
const bitsPerTerm = 16;
const probes = 7;

/** Numbers have several spellings (7, 7.0), all of which an equality accepts. */
function termOf(field: string, value: string): string {
  return `${field}=${Number.isNaN(Number(value)) ? value.toLowerCase() : Number(value)}`;
}

function* bitsOf(term: string, size: number): Generator<number> {
  const start = hashText(term);
  const stride = hashText(term, start) | 1;
  for (let probe = 0; probe < probes; probe++)
    yield ((start + Math.imul(probe, stride)) >>> 0) % size;
}

export function termFilterOf(events: SecurityEvent[]): Buffer {
  const terms = indexedFields.flatMap((field) => {
    const values = new Set<FieldValue>();
    for (const { fields } of events) if (fields[field] !== undefined) values.add(fields[field]);
    return [...values].flat().map((value) => termOf(field, String(value)));
  });
  const filter = Buffer.alloc(Math.max(8, (terms.length * bitsPerTerm) / 8));
  for (const term of terms) {
    for (const bit of bitsOf(term, filter.length * 8))
      filter[bit >> 3] = (filter[bit >> 3] ?? 0) | (1 << (bit & 7));
  }
  return filter;
}

/** False only when no event of the block has that value in that field. */
export function mayContain(filter: Buffer, field: string, value: string): boolean {
  if (!indexedFields.includes(field)) return true;
  return [...bitsOf(termOf(field, value), filter.length * 8)].every(
    (bit) => (filter[bit >> 3] ?? 0) & (1 << (bit & 7)),
  );
}
