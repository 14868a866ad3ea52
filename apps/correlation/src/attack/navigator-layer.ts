import type { Coverage } from '@guardianx/contracts';

const levels = {
  idle: { score: 1, color: '#d9dde3', label: 'Has rules, and none can alert' },
  loaded: { score: 2, color: '#f2c879', label: 'A rule is loaded, and has no data' },
  live: { score: 3, color: '#66c294', label: 'A rule is loaded, and its data arrives' },
};

/** A layer file, in the format 4.5 of MITRE's ATT&CK Navigator. */
export function layerOf(
  { catalogue, techniques }: Coverage,
  by: 'coverage' | 'alerts',
  days: number,
) {
  const scored = techniques.flatMap(({ id, level, rules, alerts }) => {
    const byLevel = level === 'none' ? 0 : levels[level].score;
    const score = by === 'alerts' ? alerts : byLevel;
    const comment = `Rules: ${rules.total}. Running: ${rules.running}. With data: ${rules.withData}. Alerts: ${alerts}.`;
    return score === 0 ? [] : { techniqueID: id, score, comment };
  });
  const legend = Object.values(levels);
  const mostAlerts = Math.max(2, ...scored.map(({ score }) => score));
  return {
    name: `GuardianX ${by}`,
    description: `Data and alerts of the last ${days === 1 ? 'day' : `${days} days`}`,
    domain: 'enterprise-attack',
    versions: {
      ...(catalogue.version !== null && { attack: catalogue.version.split('.')[0] }),
      navigator: '5.1.0',
      layer: '4.5',
    },
    techniques: scored,
    ...(by === 'alerts'
      ? { gradient: { colors: ['#fde0e0', '#e5484d'], minValue: 1, maxValue: mostAlerts } }
      : {
          gradient: { colors: legend.map(({ color }) => color), minValue: 1, maxValue: 3 },
          legendItems: legend.map(({ label, color }) => ({ label, color })),
        }),
  };
}
