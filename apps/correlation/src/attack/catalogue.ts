import { currentTechnique } from '@guardianx/detection';

/** What we keep of ATT&CK's enterprise matrix. */
export interface Catalogue {
  version: string | null;
  /** In matrix order. */
  tactics: { id: string; name: string; shortName: string }[];
  techniques: { id: string; name: string; tactics: string[] }[];
  replaced: [id: string, successor: string][];
}

export const parentOf = (id: string): string => id.slice(0, 5);

/** Matches a technique's id, those of its sub-techniques, and the older ids that they replace. */
export function techniquePattern({ replaced }: Catalogue, asked: string): RegExp {
  const id = new Map(replaced).get(asked) ?? currentTechnique(asked);
  const older = replaced
    .filter(([, successor]) => successor.startsWith(id))
    .map(([old]) => `${old}$`);
  return new RegExp(`^(?:${[id, ...older].join('|').replaceAll('.', '\\.')})`);
}
