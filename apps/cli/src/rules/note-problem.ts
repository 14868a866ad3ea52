import type { RuleProblem } from '@guardianx/contracts';
import { note } from '../output/notes';

/** In the form that editors and CI systems turn into a link. */
export function noteProblem(file: string, verdict: string, { line, rule, reason }: RuleProblem) {
  note(`${file}:${line}: ${verdict}: ${rule === undefined ? '' : `"${rule}": `}${reason}`);
}
