import { batchesOf, TimeRange, type LogRecord } from '@guardianx/parsers';
import { checkFiles } from '../input/open-file';
import { note, SkipReport } from '../output/notes';
import { printRows, type Column } from '../output/print-rows';
import { ProgressBar } from '../output/progress-bar';
import { visible } from '../output/visible';
import { FileParser } from '../parse/file-parser';
import type { ParseOptions } from '../parse/options';
import type { TargetOptions } from '../target/options';
import { findTarget } from '../target/target';
import { Sender } from './sender';

export type IngestOptions = ParseOptions & TargetOptions;

interface Result {
  accepted: number;
  rejected: number;
  from: string | undefined;
  to: string | undefined;
  link: string | undefined;
}

const count = (value: number) => value.toLocaleString('en');

const columns: Column<Result>[] = [
  { title: 'Accepted', width: 13, text: (result) => count(result.accepted) },
  { title: 'Rejected', width: 13, text: (result) => count(result.rejected) },
  { title: 'From', width: 24, text: (result) => result.from ?? '' },
  { title: 'To', text: (result) => result.to ?? '' },
];

export async function ingest(files: string[], options: IngestOptions): Promise<void> {
  const totalBytes = await checkFiles(files);
  const target = await findTarget(options);
  const sender = new Sender(target, (reason, ms) =>
    note(`${reason}. Trying again in ${Math.ceil(ms / 1000)} s.`),
  );
  const [progress, skips, range] = [new ProgressBar(), new SkipReport(), new TimeRange()];
  let [accepted, bytesRead] = [0, 0];
  let reached = '';
  // What the user did not give is left out, so that the source's own settings apply.
  const { format, sourceType, timezone, dateOrder, receivedAt } = options;
  const writtenAt = receivedAt === undefined ? undefined : new Date(receivedAt).toISOString();
  const reading = { format, sourceType, timezone, dateOrder, writtenAt };

  async function deliver(batch: LogRecord[], file: FileParser): Promise<void> {
    const logs = batch.map(({ text }) => text);
    const receipt = await sender.send({
      ...reading,
      source: file.source,
      header: batch[0]?.header,
      logs,
    });
    const reasons = new Map(receipt.rejected.map(({ index, reason }) => [index, reason]));
    for (const [index, reason] of reasons) skips.add(file.name, batch[index]?.line ?? 0, reason);
    const kept = batch.filter((_, index) => !reasons.has(index));
    range.add(file.parse(kept, Date.now()));
    accepted += receipt.accepted;
    reached = `${file.name}:${batch.at(-1)?.line ?? 0}`;
    progress.show(totalBytes && bytesRead / totalBytes, `${count(accepted)} logs sent`);
  }

  try {
    for (const path of files) {
      const file = new FileParser(path, options, skips);
      const records = file.records((bytes) => (bytesRead += bytes));
      for await (const batch of batchesOf(records)) await deliver(batch, file);
    }
  } catch (cause) {
    if (accepted > 0) note(`Stopped after ${count(accepted)} accepted logs, at ${reached}.`);
    // The message may quote a server or a file.
    throw new Error(visible((cause as Error).message), { cause });
  } finally {
    progress.clear();
    skips.close();
  }

  const link = range.linkAt(target.url);
  const result = { accepted, rejected: skips.count, from: range.from, to: range.to, link };
  await printRows([[result]], columns);
  note(link ? `See them at ${link}` : 'No logs were sent.');
}
