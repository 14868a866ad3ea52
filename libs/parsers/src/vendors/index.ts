import type { ParseContext, Reading } from '../reading';

/** Maps a vendor's JSON record onto its flattened reading, and answers whether it knew the record. */
export type VendorReader = (
  record: Record<string, unknown>,
  reading: Reading,
  context: ParseContext,
) => boolean;

const vendors: VendorReader[] = [];

export const readVendorRecord: VendorReader = (record, reading, context) =>
  vendors.some((read) => read(record, reading, context));
