import type { ParseContext, Reading } from '../reading';

export type VendorRecord = Record<string, unknown>;

/**
 * Maps a vendor's JSON record onto its flattened reading, and answers whether it knew the record.
 * Every JSON log meets every reader, so each turns a stranger away after a property or two.
 */
export type VendorReader = (
  record: VendorRecord,
  reading: Reading,
  context: ParseContext,
) => boolean;
