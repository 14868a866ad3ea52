import { routes, type AuditProblem } from '@guardianx/contracts';
import { note } from '../output/notes';
import { printRows, type Column } from '../output/print-rows';
import { Api } from '../search/api';
import { jsonOf, refusalOf } from '../target/failures';
import type { TargetOptions } from '../target/options';
import { findTarget } from '../target/target';

export interface VerifyOptions extends TargetOptions {
  from?: number;
}

const columns: Column<AuditProblem>[] = [
  { title: 'Kind', width: 9, text: ({ kind }) => kind },
  { title: 'Problem', text: ({ message }) => message },
];

export async function verify(options: VerifyOptions): Promise<void> {
  const target = await findTarget(options);
  const response = await new Api(target).get(routes.verifyAuditLogs, { from: options.from });
  const answer = jsonOf(await response.text());
  const { data: result } = routes.verifyAuditLogs.response.safeParse(answer);
  if (!result) throw new Error(refusalOf(target.url, response, answer));

  const { intact, checked, unchecked, head, problems, problemCount } = result;
  await printRows([problems], columns);
  if (problemCount > problems.length) note(`${problemCount - problems.length} more are not shown.`);
  if (unchecked > 0) {
    const why = options.from ? 'lie before --from' : 'are from before the secret was changed';
    note(`Not checked: ${unchecked} that ${why}.`);
  }
  note(`Checked ${checked}. The head is entry ${head.sequence}, with the hash ${head.hash}.`);
  note(intact ? 'The audit trail is intact.' : 'The audit trail is NOT intact.');
  if (!intact) process.exitCode = 1;
}
