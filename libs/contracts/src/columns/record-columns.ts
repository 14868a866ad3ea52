type Row = Record<string, unknown>;

/** Objects stored as one list of values for each key: like sits beside like, and packs well. */
export interface RecordColumns {
  keys: string[];
  values: unknown[][];
  /** The distinct lists of keys, by number, and which of them each row has. */
  shapes: number[][];
  shapeOfRow: number[];
}

/** A node of the tree of key sequences. Walking it finds a row's shape without building a string. */
interface ShapeNode {
  next: Map<string, ShapeNode>;
  parent?: ShapeNode;
  column: number;
  shape?: number;
}

function columnsUpTo(last: ShapeNode): number[] {
  const columns: number[] = [];
  for (let node = last; node.parent; node = node.parent) columns.push(node.column);
  return columns.reverse();
}

export function toColumns(rows: Row[]): RecordColumns {
  const columnOfKey = new Map<string, number>();
  const values: unknown[][] = [];
  const shapes: number[][] = [];
  const root: ShapeNode = { next: new Map(), column: -1 };

  const grow = (parent: ShapeNode, key: string): ShapeNode => {
    const column = columnOfKey.get(key) ?? values.push([]) - 1;
    columnOfKey.set(key, column);
    const node = { next: new Map<string, ShapeNode>(), parent, column };
    parent.next.set(key, node);
    return node;
  };

  const shapeOfRow = rows.map((row) => {
    let node = root;
    for (const key in row) {
      node = node.next.get(key) ?? grow(node, key);
      values[node.column]?.push(row[key]);
    }
    return (node.shape ??= shapes.push(columnsUpTo(node)) - 1);
  });
  return { keys: [...columnOfKey.keys()], values, shapes, shapeOfRow };
}

export function fromColumns({ keys, values, shapes, shapeOfRow }: RecordColumns): Row[] {
  // Copying a blank is several times faster than adding its keys, and is safe for `__proto__`.
  const blanks = shapes.map(
    (columns) => Object.fromEntries(columns.map((column) => [keys[column], null])) as Row,
  );
  const taken = values.map(() => 0);
  return shapeOfRow.map((shape) => {
    const columns = shapes[shape] ?? [];
    const row = columns.length === 0 ? {} : { ...blanks[shape] };
    for (const column of columns) {
      const next = taken[column] ?? 0;
      row[keys[column] ?? ''] = values[column]?.[next];
      taken[column] = next + 1;
    }
    return row;
  });
}
