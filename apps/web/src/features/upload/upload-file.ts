import { defaultSourceType } from '@guardianx/contracts';
import {
  batchesOf,
  doubtsOf,
  parseLog,
  readFileRecords,
  TimeRange,
  type LogRecord,
  type ParseContext,
} from '@guardianx/parsers';
import { deliver, type Link } from './deliver';
import { readBytes } from './read-bytes';
import { newReport, type Job, type Report } from './report';

const namedSkips = 20;

/** The context in which the server will parse these logs. */
function contextOf({ source, reading, stored }: Job, header?: string): ParseContext {
  return {
    source,
    sourceType: stored?.sourceType ?? defaultSourceType,
    format: reading.format ?? stored?.format ?? 'auto',
    timezone: reading.timezone ?? stored?.timezone,
    dateOrder: reading.dateOrder ?? stored?.dateOrder,
    header: header ?? stored?.header,
    extractors: stored?.extractors,
    receivedAt: Date.now(),
    writtenAt: reading.writtenAt === undefined ? undefined : Date.parse(reading.writtenAt),
    metadata: {},
  };
}

/** Sends one file. The logs are parsed here too, for their times and for what is doubtful. */
export async function uploadFile(job: Job, link: Link, onReport: (report: Report) => void) {
  const { file, source, encoding, reading } = job;
  const report = newReport();
  const range = new TimeRange();
  const doubted = new Set<string>();

  const tell = (state: Report['state'], problem?: string) =>
    onReport({ ...report, state, problem, from: range.from, to: range.to });
  const onSkip = (line: number, text: string) => {
    if (++report.skipped <= namedSkips) report.skips.push({ line, text });
  };
  const onDoubt = (line: number, text: string, kind = text) => {
    if (!doubted.has(kind)) report.doubts.push({ line, text });
    doubted.add(kind);
  };

  async function sendBatch(batch: LogRecord[]): Promise<void> {
    const header = batch[0]?.header;
    const body = { ...reading, source, header, logs: batch.map(({ text }) => text) };
    const { accepted, rejected } = await deliver(body, link, (reason) => tell('sending', reason));
    const reasons = new Map(rejected.map(({ index, reason }) => [index, reason]));
    const context = contextOf(job, header);
    for (const [index, { text, line }] of batch.entries()) {
      const reason = reasons.get(index);
      if (reason !== undefined) {
        onSkip(line, reason);
        continue;
      }
      const event = parseLog(text, '', context);
      for (const doubt of doubtsOf(event)) onDoubt(line, doubt.text, doubt.kind);
      range.add([event]);
    }
    report.accepted += accepted;
    report.line = batch.at(-1)?.line ?? report.line;
  }

  try {
    link.signal.throwIfAborted();
    tell('sending');
    const bytes = readBytes(file, (bytesRead) => {
      link.signal.throwIfAborted();
      report.bytesRead = bytesRead;
    });
    const records = readFileRecords(bytes, { encoding, format: reading.format, onSkip, onDoubt });
    for await (const batch of batchesOf(records)) {
      await sendBatch(batch);
      tell('sending');
    }
    tell('done');
  } catch (error) {
    if (link.signal.aborted) tell('cancelled');
    else tell('failed', (error as Error).message);
  }
}
