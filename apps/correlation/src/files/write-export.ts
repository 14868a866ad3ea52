import type { RuleDefinition } from '@guardianx/contracts';
import { writeRule } from '@guardianx/detection';
import { strToU8, zipSync } from 'fflate';

interface Export {
  rules: (RuleDefinition & { id: string })[];
  format: 'zip' | 'yaml';
}

export function writeExport({ rules, format }: Export): Uint8Array {
  if (format === 'yaml') return strToU8(rules.map(writeRule).join('---\n'));
  const files: Record<string, Uint8Array> = {};
  const taken = new Set<string>();
  for (const rule of rules) {
    // Two ids may differ only in case, which many file systems ignore.
    let name = rule.id;
    while (taken.has(name.toLowerCase())) name += '_';
    taken.add(name.toLowerCase());
    files[`rules/${name}.yml`] = strToU8(writeRule(rule));
  }
  return zipSync(files);
}
