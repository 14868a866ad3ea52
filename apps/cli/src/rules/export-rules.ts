import { limits, routes } from '@guardianx/contracts';
import { writeFile } from 'node:fs/promises';
import { fileError } from '../input/open-file';
import { note } from '../output/notes';
import { printTexts } from '../output/print-rows';
import { visible } from '../output/visible';
import { Api } from '../search/api';
import { findTarget } from '../target/target';
import type { ExportOptions } from './command';

export async function exportRules(ids: string[], options: ExportOptions): Promise<void> {
  const { output = '-', format = /\.zip$/i.test(output) ? 'zip' : 'yaml' } = options;
  const isTerminal = output === '-' && process.stdout.isTTY;
  if (isTerminal && format === 'zip') throw new Error('Name a file for the zip, with --output');

  const api = new Api(await findTarget(options));
  const response = await api.get(routes.exportRules, { id: ids, format });
  const bytes = Buffer.from(await response.arrayBuffer());
  if (format === 'yaml' && bytes.length > limits.ruleFileBytes)
    note('This is more than one rule file may hold. To import it again, export it as a zip.');

  if (output === '-') {
    return printTexts([isTerminal ? bytes.toString().replace(/.+/g, visible) : bytes]);
  }
  await writeFile(output, bytes).catch((error: unknown) => {
    throw fileError(output, error);
  });
  note(`Wrote ${output}.`);
}
