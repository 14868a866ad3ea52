import { useId } from 'react';
import { TechniqueCell } from './technique-cell';
import { shadeOf, shades, type Colouring, type Column } from './techniques';

interface MatrixProps {
  columns: Column[];
  by: Colouring;
  onOpen: (id: string) => void;
}

export function Legend({ by }: { by: Colouring }) {
  return (
    <ul className="attack-legend" aria-label="Legend">
      {Object.entries(shades[by]).map(([shade, label]) => (
        <li key={shade}>
          <span className="attack-swatch" data-shade={shade} />
          {label}
        </li>
      ))}
    </ul>
  );
}

function describeColumn({ cells }: Column, by: Colouring): string {
  const some = cells.filter(({ level, alerts }) => (by === 'alerts' ? alerts : level === 'live'));
  return `${some.length} of ${cells.length} with ${by === 'alerts' ? 'alerts' : 'data'}`;
}

/** A column's techniques as one bar. */
function ColumnBar({ column: { cells }, by }: { column: Column; by: Colouring }) {
  return (
    <span className="attack-bar">
      {Object.keys(shades[by]).map((shade) => {
        const { length } = cells.filter((cell) => shadeOf(cell, by) === shade);
        return length > 0 && <span key={shade} data-shade={shade} style={{ flexGrow: length }} />;
      })}
    </span>
  );
}

/** The matrix is wider than most screens, so every tactic is summed up above it, and leads to its column. */
export function Matrix({ columns, by, onOpen }: MatrixProps) {
  const id = useId();
  const reveal = (index: number) => {
    const column = document.getElementById(`${id}-${index}`);
    column?.querySelector('button')?.focus({ preventScroll: true });
    column?.parentElement?.scrollTo({ top: 0, left: column.offsetLeft });
    column?.querySelector('button')?.scrollIntoView({ block: 'nearest' });
  };

  return (
    <>
      <div className="attack-tactics" role="group" aria-label="Tactics">
        {columns.map((column, index) => (
          <button
            key={column.name}
            type="button"
            title={describeColumn(column, by)}
            disabled={column.cells.length === 0}
            onClick={() => reveal(index)}
          >
            <span className="truncate">{column.name}</span>
            <ColumnBar column={column} by={by} />
          </button>
        ))}
      </div>
      <div className="attack-matrix" role="group" aria-label="ATT&CK matrix" tabIndex={0}>
        {columns.map(
          (column, index) =>
            column.cells.length > 0 && (
              <section key={column.name} id={`${id}-${index}`} aria-label={column.name}>
                <header>
                  <h2>{column.name}</h2>
                  <span className="muted">{describeColumn(column, by)}</span>
                </header>
                {column.cells.map((cell) => (
                  <TechniqueCell key={cell.id} technique={cell} by={by} onOpen={onOpen} />
                ))}
              </section>
            ),
        )}
      </div>
    </>
  );
}
