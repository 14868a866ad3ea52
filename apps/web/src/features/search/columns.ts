import { limits } from '@guardianx/contracts';

/** A new column goes before a final message, which takes the room that is left. One always stays. */
export function toggleColumn(columns: string[], field: string): string[] {
  if (columns.includes(field)) {
    return columns.length > 1 ? columns.filter((column) => column !== field) : columns;
  }
  if (columns.length === limits.columns) return columns;
  return columns.toSpliced(columns.at(-1) === 'message' ? -1 : columns.length, 0, field);
}

export function moveColumn(columns: string[], field: string, places: number): string[] {
  const from = columns.indexOf(field);
  return columns.toSpliced(from, 1).toSpliced(Math.max(0, from + places), 0, field);
}

/** Long text, which wraps and takes the room that other columns leave. */
export const isProse = (field: string): boolean => field === 'message' || field === 'rawLog';
