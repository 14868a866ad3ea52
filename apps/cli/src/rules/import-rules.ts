import { routes, routeUrl, type Reply } from '@guardianx/contracts';
import { note } from '../output/notes';
import { printRows, type Column } from '../output/print-rows';
import { visible } from '../output/visible';
import { jsonOf, refusalOf, unreachable } from '../target/failures';
import { findTarget, type Target } from '../target/target';
import type { ImportOptions } from './command';
import { noteProblem } from './note-problem';
import { uploadsOf, type Upload } from './uploads';

const outcomes = ['created', 'updated', 'unchanged', 'refused', 'blocked', 'skipped'] as const;
type Totals = Record<(typeof outcomes)[number], number>;

const columns = outcomes.map((outcome): Column<Totals> => ({
  title: outcome,
  width: 9,
  text: (totals) => totals[outcome].toLocaleString('en'),
}));

async function send(
  { url, token }: Target,
  { bytes, fileName }: Upload,
  { mode, existing }: ImportOptions,
): Promise<Reply<typeof routes.importRules>> {
  const route = routes.importRules;
  const response = await fetch(url + routeUrl(route, { query: { fileName, mode, existing } }), {
    method: route.method,
    headers: {
      authorization: `Bearer ${await token()}`,
      'content-type': 'application/octet-stream',
    },
    body: bytes,
    redirect: 'manual',
  }).catch((cause: unknown) => {
    throw new Error(unreachable(url, cause), { cause });
  });
  const answer = jsonOf(await response.text());
  const report = route.response.safeParse(answer).data;
  if (response.ok && report) return report;
  throw new Error(visible(`${fileName ? `${fileName}: ` : ''}${refusalOf(url, response, answer)}`));
}

export async function importRules(paths: string[], options: ImportOptions): Promise<void> {
  const target = await findTarget(options);
  const totals = { created: 0, updated: 0, unchanged: 0, refused: 0, blocked: 0, skipped: 0 };
  for (const upload of await uploadsOf(paths)) {
    const report = await send(target, upload, options);
    for (const verdict of ['refused', 'blocked'] as const) {
      for (const problem of report[verdict])
        noteProblem(upload.nameOf(problem.file), verdict, problem);
    }
    for (const outcome of outcomes) {
      const value = report[outcome];
      totals[outcome] += typeof value === 'number' ? value : value.length;
    }
  }
  if (totals.skipped > 0)
    note('Beside a folder of deprecated or unsupported rules, only the rules* folders are read.');
  if (totals.refused > 0) process.exitCode = 1;
  await printRows([[totals]], columns);
}
