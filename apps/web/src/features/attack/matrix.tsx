import type { Coverage, TechniqueCoverage } from '@guardianx/contracts';
import { formatCount, plural } from '../../ui/format';
import { heatOf, levelLabels, titleOf } from './techniques';

export type Colouring = 'coverage' | 'alerts';

interface MatrixProps {
  tactics: Coverage['tactics'];
  techniques: TechniqueCoverage[];
  by: Colouring;
  onOpen: (id: string) => void;
}

const heatLabels = ['No alerts', '1 to 9', '10 to 99', '100 or more'];

export function Legend({ by }: { by: Colouring }) {
  const shades =
    by === 'coverage'
      ? Object.entries(levelLabels)
      : heatLabels.map((label, heat) => [`heat-${heat}`, label]);
  return (
    <ul className="attack-legend" aria-label="Legend">
      {shades.map(([shade, label]) => (
        <li key={shade}>
          <span className="attack-swatch" data-shade={shade} />
          {label}
        </li>
      ))}
    </ul>
  );
}

function Cell({
  technique,
  by,
  onOpen,
}: { technique: TechniqueCoverage } & Pick<MatrixProps, 'by' | 'onOpen'>) {
  const { id, name, level, rules, alerts } = technique;
  const facts = [levelLabels[level], plural(rules.total, 'rule'), plural(alerts, 'alert')];
  return (
    <button
      type="button"
      className="attack-cell"
      data-shade={by === 'coverage' ? level : `heat-${heatOf(alerts)}`}
      aria-label={`${titleOf(technique)}: ${facts.join(', ')}`}
      onClick={() => onOpen(id)}
    >
      <span className="attack-name">{name ?? id}</span>
      <span className="attack-facts">
        {name && <span>{id}</span>}
        {rules.total > 0 && (
          <span>
            {formatCount(rules.withData)}/{formatCount(rules.total)}
          </span>
        )}
        {alerts > 0 && <span className="attack-alerts">{formatCount(alerts)}</span>}
      </span>
    </button>
  );
}

const byName = (a: TechniqueCoverage, b: TechniqueCoverage) =>
  Number(a.name === null) - Number(b.name === null) || (a.name ?? '').localeCompare(b.name ?? '');

export function Matrix({ tactics, techniques, ...cell }: MatrixProps) {
  const columns = tactics.map(({ id, name }) => ({
    name,
    cells: techniques.filter((technique) => technique.tactics.includes(id)),
  }));
  const unplaced = techniques.filter((technique) => technique.tactics.length === 0);
  if (unplaced.length > 0) columns.push({ name: 'No known tactic', cells: unplaced });

  return (
    <div className="attack-matrix" role="group" aria-label="ATT&CK matrix" tabIndex={0}>
      {columns.map(({ name, cells }) => (
        <section key={name} aria-label={name}>
          <header>
            <h2>{name}</h2>
            <span className="muted">
              {cells.filter(({ level }) => level === 'live').length} of {cells.length} with data
            </span>
          </header>
          {cells.toSorted(byName).map((technique) => (
            <Cell key={technique.id} technique={technique} {...cell} />
          ))}
        </section>
      ))}
    </div>
  );
}
