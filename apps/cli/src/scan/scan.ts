import { portionsOf, type Alert, type SecurityEvent } from '@guardianx/contracts';
import { Scanner } from '@guardianx/detection';
import { assets } from '../assets';
import { note } from '../output/notes';
import { printRows, type Column } from '../output/print-rows';
import { readEvents } from '../parse/read-events';
import type { ScanOptions } from './command';
import { loadRules } from './load-rules';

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

const alertsPerWrite = 100;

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

export async function scan(files: string[], options: ScanOptions): Promise<void> {
  const rules = await loadRules(options.rules ?? [assets.rulesFolder]);
  const scanner = new Scanner(rules);
  const batches = readEvents(files, options);
  if (options.matches) return printRows(matchesIn(scanner, batches), matchColumns);

  let eventCount = 0;
  for await (const events of batches) {
    for (const event of events) scanner.add(event);
    eventCount += events.length;
  }
  const alerts = scanner.alerts();
  await printRows(
    portionsOf(alerts, () => 1, alertsPerWrite),
    alertColumns,
  );
  note(
    `${counted(alerts.length, 'alert')} from ${counted(eventCount, 'event')} and ${counted(rules.length, 'rule')}.`,
  );
}
