/** The ids that ATT&CK has replaced since it got sub-techniques. Its bundle knows the still older. */
const successors: Record<string, string> = {
  'T1053.001': 'T1053.002',
  'T1070.001': 'T1685.005',
  'T1070.002': 'T1685.006',
  'T1547.011': 'T1647',
  T1562: 'T1685',
  'T1562.001': 'T1685',
  'T1562.002': 'T1685.001',
  'T1562.003': 'T1690',
  'T1562.004': 'T1686',
  'T1562.006': 'T1685',
  'T1562.007': 'T1686.001',
  'T1562.008': 'T1685.002',
  'T1562.009': 'T1688',
  'T1562.010': 'T1689',
  'T1562.011': 'T1685.003',
  'T1562.012': 'T1685.004',
  'T1562.013': 'T1686.002',
  'T1574.002': 'T1574.001',
  T1656: 'T1684.001',
  T1672: 'T1684.002',
};

export const currentTechnique = (id: string): string => successors[id] ?? id;

/** The ATT&CK ids among a rule's tags: `attack.t1110.001` gives T1110.001. */
export function techniquesOf(tags: string[]): string[] {
  const ids = tags.flatMap((tag) => /^attack\.(t\d{4}(\.\d{3})?)$/i.exec(tag)?.[1] ?? []);
  return [...new Set(ids.map((id) => currentTechnique(id.toUpperCase())))];
}

/** The short names of the tactics among a rule's tags. Stealth has taken over Defense Evasion's id. */
export const tacticsOf = (tags: string[]): string[] =>
  tags
    .flatMap((tag) => /^attack\.([a-z_-]+)$/.exec(tag.toLowerCase())?.[1] ?? [])
    .map((name) => name.replaceAll('_', '-').replace('defense-evasion', 'stealth'));
