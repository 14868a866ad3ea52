import type { TechniqueCoverage } from '@guardianx/contracts';
import { formatCount, plural } from '../../ui/format';
import { levelLabels, shadeOf, titleOf, type Colouring } from './techniques';

interface TechniqueCellProps {
  technique: TechniqueCoverage;
  by: Colouring;
  isCurrent?: boolean;
  onOpen: (id: string) => void;
}

/** Lets a line break after a slash, as in Deobfuscate/Decode. */
const breakable = (name: string) => name.replaceAll('/', '/\u200b');

export function TechniqueCell({ technique, by, isCurrent, onOpen }: TechniqueCellProps) {
  const { id, name, level, rules, alerts } = technique;
  const facts = [levelLabels[level], plural(rules.total, 'rule'), plural(alerts, 'alert')];
  const label = `${titleOf(technique)}: ${facts.join(', ')}`;
  return (
    <button
      type="button"
      className="attack-cell"
      data-shade={shadeOf(technique, by)}
      aria-label={label}
      aria-current={isCurrent}
      title={label}
      onClick={() => onOpen(id)}
    >
      <span className="attack-name">{breakable(name ?? id)}</span>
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
