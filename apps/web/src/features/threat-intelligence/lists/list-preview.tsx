import type { ListReading } from '@guardianx/contracts';
import { formatCount, plural, revealDirection } from '../../../ui/format';
import { Notice } from '../../../ui/states';

function ByLine({ label, items }: { label: string; items: [line: number, text: string][] }) {
  if (items.length === 0) return null;
  return (
    <ul className="plain-list list-findings mono" aria-label={label} tabIndex={0}>
      {items.map(([line, text], at) => (
        <li key={at}>
          <span className="muted">Line {line}</span> <span>{revealDirection(text)}</span>
        </li>
      ))}
    </ul>
  );
}

export function ListPreview({ reading }: { reading: ListReading }) {
  const { indicatorCount, byType, duplicates, columns, sample, errorCount, errors } = reading;
  const types = Object.entries(byType).map(([type, count]) => `${type}: ${formatCount(count)}`);
  const notes = [
    types.length > 0 && `(${types.join(', ')})`,
    columns.length > 0 && `From ${columns.map((name) => `"${name}"`).join(', ')}.`,
    duplicates > 0 && `${plural(duplicates, 'repeat')} left out.`,
  ];
  return (
    <>
      <Notice
        tone={indicatorCount > 0 ? 'success' : 'warning'}
        title={plural(indicatorCount, 'indicator')}
      >
        {notes.filter(Boolean).join(' ')}
      </Notice>
      <ByLine label="The first indicators" items={sample.map(({ line, value }) => [line, value])} />
      {errorCount > 0 && (
        <Notice tone="warning" title={`${plural(errorCount, 'problem')}.`}>
          These are left out{errorCount > errors.length && `; the first ${errors.length} are shown`}
          .
        </Notice>
      )}
      <ByLine label="Problems" items={errors.map(({ line, reason }) => [line, reason])} />
    </>
  );
}
