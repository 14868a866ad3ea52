import { isTopLevelField } from '@guardianx/detection';

/** The objects of an event that have a column for each key. */
export const records = ['fields', 'details', 'metadata'] as const;
export type RecordName = (typeof records)[number];

export interface Place {
  record: RecordName;
  key: string;
}

/** The columns that `fieldReader` may look in for a field. An event's own fields are in none. */
export function placesOf(field: string): Place[] {
  if (isTopLevelField(field)) return [];
  const flat: Place = { record: 'fields', key: field };
  const [root, ...path] = field.split('.');
  if (root === 'fields') return [flat, { record: root, key: path.join('.') }];
  if (root !== 'details' && root !== 'metadata') return [flat];
  return path[0] === undefined ? [flat] : [flat, { record: root, key: path[0] }];
}

/** False for a path that goes on into an object in a column, whose values no filter holds. */
export const isWholeColumn = (field: string): boolean => !/^(details|metadata)\..*\./s.test(field);
