import type { CoverageLevel, TechniqueCoverage } from '@guardianx/contracts';

export const levelLabels: Record<CoverageLevel, string> = {
  live: 'Data arrives',
  loaded: 'Loaded, no data',
  idle: 'Cannot alert',
  none: 'No rule',
};

export const isParent = ({ id }: TechniqueCoverage): boolean => !id.includes('.');

export const titleOf = ({ id, name }: TechniqueCoverage): string => (name ? `${id} ${name}` : id);

export const mitreUrl = (id: string): string =>
  `https://attack.mitre.org/techniques/${id.replace('.', '/')}/`;

/** Steps of ten, since one technique may have thousands of alerts beside another's one. */
export const heatOf = (alerts: number): number =>
  alerts === 0 ? 0 : Math.min(String(alerts).length, 3);

/** The techniques that have the text in their own id or name, or in a sub-technique's. */
export function parentsMatching(techniques: TechniqueCoverage[], text = ''): TechniqueCoverage[] {
  const found = techniques.filter((one) => titleOf(one).toLowerCase().includes(text.toLowerCase()));
  const ids = new Set(found.map(({ id }) => id.slice(0, 5)));
  return techniques.filter(({ id }) => ids.has(id));
}
