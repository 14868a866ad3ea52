import { defaultColumns, type FieldValue, type Query, type routes } from '@guardianx/contracts';
import { csvLine } from '@guardianx/parsers/tables';
import { fieldReader } from '@guardianx/detection';
import { eventsAt } from '../../blocks/read-rows';
import { rowViewer } from '../../blocks/row-viewer';
import type { EventStore } from '../engine/scan';
import type { SearchRun } from '../engine/search-run';
import { cursorOf, pageAfter } from './pages';
import type { Rendering } from './read-matches';

export type ExportQuery = Query<typeof routes.exportEvents> & {
  cursor?: string;
  /** As the piece before gave it. */
  blocks?: number;
};

export interface ExportPiece {
  text: string;
  events: number;
  /** How many blocks its events came from. */
  blocks: number;
  nextCursor: string | null;
}

/**
 * Where many blocks cover the same time, every piece opens them all. Larger pieces then keep down
 * how often that happens.
 */
const eventsPerPiece = (blocks = 0) => Math.min(Math.max(2000, 100 * blocks), 100_000);
/** Without it, Excel reads UTF-8 as the system's code page. */
const byteOrderMark = '\ufeff';

const lengthOf = (line: string) => line.length;

function linesOf(
  fields: string[],
  lineOf: (values: (FieldValue | undefined)[]) => string,
): Rendering<string> {
  const readers = fields.map(fieldReader);
  return {
    fields,
    lengthOf,
    render(block, rows) {
      const eventAt = rowViewer(block, fields, rows.length);
      return rows.map((row) => {
        const event = eventAt(row);
        return lineOf(readers.map((read) => read(event)));
      });
    },
  };
}

const jsonLine = (value: object) => `${JSON.stringify(value)}\n`;

function renderingOf({ format, field: fields }: ExportQuery): Rendering<string> {
  if (format === 'csv') return linesOf(fields ?? defaultColumns, csvLine);
  if (!fields) return { lengthOf, render: (block, rows) => eventsAt(block, rows).map(jsonLine) };
  return linesOf(fields, (values) =>
    jsonLine(Object.fromEntries(fields.map((field, at) => [field, values[at]]))),
  );
}

/** An export is made a page at a time, as fast as its reader takes it, so its size costs no memory. */
export async function exportPiece(
  store: EventStore,
  query: ExportQuery,
  run: SearchRun,
): Promise<ExportPiece> {
  const limit = Math.min(query.limit ?? Infinity, eventsPerPiece(query.blocks));
  const page = pageAfter(store, query, cursorOf(query), run, {
    limit,
    rendering: renderingOf(query),
  });
  await page.find();
  const { items, blocks, nextCursor } = await page.read();
  const hasHeading = query.format === 'csv' && query.cursor === undefined;
  const heading = hasHeading ? byteOrderMark + csvLine(query.field ?? defaultColumns) : '';
  return { text: heading + items.join(''), events: items.length, blocks, nextCursor };
}
