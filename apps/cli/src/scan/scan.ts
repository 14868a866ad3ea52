import { portionsOf, type Alert, type SecurityEvent } from '@guardianx/contracts';
import { Scanner } from '@guardianx/detection';
import { assets } from '../assets';
import { note } from '../output/notes';
import { printRows, type Column } from '../output/print-rows';
import { readEvents } from '../parse/read-events';
import type { ScanOptions } from './command';
import { loadLists } from './load-lists';
import { loadRules, noteRule } from './load-rules';

interface Match {
  ruleId: string;
  record: number;
}

const alertColumns: Column<Alert>[] = [
  { title: 'Time', width: 24, text: (alert) => alert.timestamp },
  { title: 'Severity', width: 8, text: (alert) => alert.severity },
  { title: 'Count', width: 7, text: (alert) => String(alert.count) },
  { title: 'Alert', text: (alert) => alert.message },
];

const matchColumns: Column<Match>[] = [
  { title: 'Record', width: 10, text: (match) => String(match.record) },
  { title: 'Rule', text: (match) => match.ruleId },
];

const alertsPerWrite = 10;

const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

async function* matchesIn(
  scanner: Scanner,
  batches: AsyncIterable<SecurityEvent[]>,
): AsyncGenerator<Match[]> {
  for await (const events of batches) {
    yield events.flatMap((event) =>
      scanner.matches(event).map((ruleId) => ({ ruleId, record: Number(event.id) })),
    );
  }
}

async function scannerFor(options: ScanOptions) {
  const { rules: paths = [assets.rulesFolder], list = [], evidence } = options;
  const lists = await loadLists(list);
  const rules = await loadRules(paths);
  const definitions = rules.map(({ definition }) => definition);
  const scanner = new Scanner(
    definitions.filter(({ isActive }) => isActive),
    {
      lists,
      background: definitions.filter(({ isActive }) => !isActive),
      // A terminal's table shows none.
      keepsEvidence: evidence && !process.stdout.isTTY,
    },
  );
  let ruleCount = 0;
  for (const rule of rules.filter(({ definition }) => definition.isActive)) {
    const problem = scanner.problems.get(rule.definition.id ?? rule.definition.name);
    if (problem === undefined) ruleCount++;
    else noteRule(rule, problem);
  }
  if (ruleCount === 0) throw new Error(`There is no rule that can run in ${paths.join(', ')}`);
  return { scanner, ruleCount };
}

export async function scan(files: string[], options: ScanOptions): Promise<void> {
  const { scanner, ruleCount } = await scannerFor(options);
  const batches = readEvents(files, options);
  if (options.matches) return printRows(matchesIn(scanner, batches), matchColumns);

  let eventCount = 0;
  for await (const events of batches) {
    for (const event of events) scanner.add(event);
    eventCount += events.length;
  }
  const { alerts, total } = scanner.lazyAlerts();
  await printRows(
    portionsOf(alerts, () => 1, alertsPerWrite),
    alertColumns,
  );
  note(
    `${counted(total, 'alert')} from ${counted(eventCount, 'event')} and ${counted(ruleCount, 'rule')}.`,
  );
}
