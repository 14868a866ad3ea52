const delimiters = [',', ';', '\t', '|'];

/** The cells of a row. A quote is special only at the start of a cell, as in a spreadsheet. */
export function splitCells(row: string, delimiter: string): string[] {
  const cells: string[] = [];
  for (let at = 0; at <= row.length;) {
    while (row[at] === ' ') at++;
    let quoted = '';
    if (row[at] === '"') {
      const close = closingQuote(row, at + 1);
      quoted = row.slice(at + 1, close).replaceAll('""', '"');
      at = close + 1;
    }
    const next = row.indexOf(delimiter, at);
    const end = next < 0 ? row.length : next;
    cells.push(quoted + row.slice(at, end).trim());
    at = end + 1;
  }
  return cells;
}

function closingQuote(row: string, from: number): number {
  let at = row.indexOf('"', from);
  while (at >= 0 && row[at + 1] === '"') at = row.indexOf('"', at + 2);
  return at < 0 ? row.length : at;
}

/** How IIS, Windows Firewall and Zeek name their columns. Their other lines with `#` are no rows. */
export const fieldsDirective = /^#[Ff]ields:?([ \t])/;

/** The delimiter that cuts a header into the most columns, and those columns. */
export function splitHeader(header: string): { delimiter: string; names: string[] } {
  const [directive, gap] = fieldsDirective.exec(header) ?? [];
  if (directive && gap) {
    return { delimiter: gap, names: splitCells(header.slice(directive.length).trim(), gap) };
  }
  const unquoted = header.replace(/"[^"]*"/g, '');
  const count = (delimiter: string) => unquoted.split(delimiter).length;
  const delimiter = delimiters.reduce((best, other) => (count(other) > count(best) ? other : best));
  const names = splitCells(header, delimiter);
  // Event Viewer gives its last column no name.
  if (names.at(-1) === 'Task Category') names.push('Message');
  return { delimiter, names };
}

/** Whether a line of a row leaves a quoted cell open, so that the row goes on in the next line. */
export function endsInsideQuotes(line: string, delimiter: string, startsInside: boolean): boolean {
  if (!line.includes('"')) return startsInside;
  for (let at = 0, inside = startsInside; ; inside = false) {
    while (!inside && line[at] === ' ') at++;
    if (inside || line[at] === '"') {
      at = closingQuote(line, inside ? at : at + 1);
      if (at === line.length) return true;
    }
    at = line.indexOf(delimiter, at) + 1;
    if (at === 0) return false;
  }
}

/** Whether the quote that ends a cell from an earlier line is rather the start of another cell. */
export function closesBadly(line: string, delimiter: string): boolean {
  const after = line[closingQuote(line, 0) + 1];
  return after !== undefined && after !== delimiter && after !== ' ';
}
