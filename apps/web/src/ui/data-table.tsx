import { Classes } from '@blueprintjs/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import './data-table.css';
import { ErrorPanel } from './states';

export interface Column<Row> {
  header: string;
  /** Shown in place of the header's text. */
  heading?: ReactNode;
  cell: (row: Row) => ReactNode;
  /** In pixels. Columns with none share what is left, and take a line each on a narrow screen. */
  width?: number;
  align?: 'end';
  /** On a narrow screen, where there are no headers, write the header before the value. */
  labelled?: boolean;
  /** On a narrow screen, move the value to the end of the row. */
  trailing?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  /** With none, the table shows a skeleton. */
  rows: Row[] | undefined;
  skeletonRows?: number;
  /** A shortcut for the mouse. One cell must hold a button that does the same. */
  onOpen?: (row: Row) => void;
}

interface DataTableProps<Row> extends TableProps<Row> {
  /** The request behind the rows. */
  query: UseQueryResult;
  /** The title of the error, where the request failed. */
  failure: string;
  empty: ReactNode;
}

/** A list with its loading, empty and error states. Rows stay while a refetch of them fails. */
export function DataTable<Row extends { id: string }>(props: DataTableProps<Row>) {
  const { query, rows, failure, empty } = props;
  const stale = query.isPlaceholderData;
  const content = rows?.length === 0 && !stale ? empty : <Table {...props} stale={stale} />;
  return (
    <>
      {query.error && <ErrorPanel title={failure} error={query.error} onRetry={query.refetch} />}
      {(rows ?? !query.error) && content}
    </>
  );
}

export function Table<Row extends { id: string }>(props: TableProps<Row> & { stale?: boolean }) {
  const { label, columns, rows, stale = false, skeletonRows = 5, onOpen } = props;

  const cells = (content: (column: Column<Row>) => ReactNode) =>
    columns.map((column) => (
      <td
        key={column.header}
        data-align={column.align}
        data-wide={column.width === undefined || undefined}
        data-trailing={column.trailing}
        data-label={column.labelled ? column.header : undefined}
      >
        {content(column)}
      </td>
    ));

  const open = (row: Row, target: Element) => {
    const selectsText = getSelection()?.isCollapsed === false;
    // React also passes on the clicks in a dialog that a cell has opened.
    const isInRow = target.closest('.data-table tr') !== null;
    if (isInRow && !selectsText && !target.closest('a, button, label')) onOpen?.(row);
  };

  return (
    <div className="data-table" data-openable={onOpen && true}>
      <table aria-label={label} aria-busy={stale || !rows}>
        <thead>
          <tr>
            {columns.map(({ header, heading, width, align }) => (
              <th key={header} scope="col" style={{ width }} data-align={align}>
                {heading ?? header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows?.length
            ? rows.map((row) => (
                <tr key={row.id} onClick={({ target }) => open(row, target as Element)}>
                  {cells((column) => column.cell(row))}
                </tr>
              ))
            : Array.from({ length: skeletonRows }, (_, index) => (
                <tr key={index} aria-hidden>
                  {cells(() => (
                    <div className={Classes.SKELETON} />
                  ))}
                </tr>
              ))}
        </tbody>
      </table>
    </div>
  );
}
