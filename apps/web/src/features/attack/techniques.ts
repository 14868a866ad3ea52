import type { Coverage, CoverageLevel, TechniqueCoverage } from '@guardianx/contracts';

export type Colouring = 'coverage' | 'alerts';

export const levelLabels: Record<CoverageLevel, string> = {
  live: 'Data arrives',
  loaded: 'Loaded, no data',
  idle: 'Cannot alert',
  none: 'No rule',
};

export const isParent = ({ id }: TechniqueCoverage): boolean => !id.includes('.');

export const titleOf = ({ id, name }: TechniqueCoverage): string => (name ? `${id} ${name}` : id);

export const matrixUrl = (id: string): string => `/mitre-attack?technique=${id}`;

export const mitreUrl = (id: string): string =>
  `https://attack.mitre.org/techniques/${id.replace('.', '/')}/`;

/** Steps of ten, since one technique may have thousands of alerts beside another's one. */
const heatOf = (alerts: number) => (alerts === 0 ? 0 : Math.min(String(alerts).length, 3));

/** The shades of each colouring, in the legend's order, and what they mean. */
export const shades: Record<Colouring, Record<string, string>> = {
  coverage: levelLabels,
  alerts: {
    'heat-3': '100 or more',
    'heat-2': '10 to 99',
    'heat-1': '1 to 9',
    'heat-0': 'No alerts',
  },
};

export const shadeOf = ({ level, alerts }: TechniqueCoverage, by: Colouring): string =>
  by === 'coverage' ? level : `heat-${heatOf(alerts)}`;

/** The techniques that have the text in their own id or name, or in a sub-technique's. */
export function parentsMatching(techniques: TechniqueCoverage[], text = ''): TechniqueCoverage[] {
  const found = techniques.filter((one) => titleOf(one).toLowerCase().includes(text.toLowerCase()));
  const ids = new Set(found.map(({ id }) => id.slice(0, 5)));
  return techniques.filter(({ id }) => ids.has(id));
}

export interface Column {
  name: string;
  cells: TechniqueCoverage[];
}

const byName = (a: TechniqueCoverage, b: TechniqueCoverage) =>
  Number(a.name === null) - Number(b.name === null) || (a.name ?? '').localeCompare(b.name ?? '');

/** One for each tactic. Coloured by alerts, the techniques with the most come first. */
export function columnsOf(
  tactics: Coverage['tactics'],
  techniques: TechniqueCoverage[],
  by: Colouring,
): Column[] {
  const sorted = techniques.toSorted(byName);
  if (by === 'alerts') sorted.sort((a, b) => b.alerts - a.alerts);
  const columns = tactics.map(({ id, name }) => ({
    name,
    cells: sorted.filter((technique) => technique.tactics.includes(id)),
  }));
  const unplaced = sorted.filter((technique) => technique.tactics.length === 0);
  return unplaced.length > 0 ? [...columns, { name: 'No known tactic', cells: unplaced }] : columns;
}
