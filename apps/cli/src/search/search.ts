import { limits, messageOf, routes, type ExportFormat } from '@guardianx/contracts';
import { note } from '../output/notes';
import { printTexts } from '../output/print-rows';
import { visible } from '../output/visible';
import { findTarget } from '../target/target';
import { Api, linesOf } from './api';
import { BrokenQuery, PartialAnswer } from './errors';
import { follow } from './follow';
import type { SearchOptions } from './options';
import { outOfTime, pagesOf, secondsUntil } from './pages';
import { printCounts, printEvents } from './print';
import { findSaved, requestOf, type SearchRequest } from './request';

const tableRows = 100;
const longestTimerMs = 2 ** 31 - 1;

interface Job extends SearchRequest {
  api: Api;
  limit: number | undefined;
  deadline: number;
}

function list({ api, filter, order, fields, limit: given, deadline }: Job): Promise<void> {
  const isTable = process.stdout.isTTY;
  const limit = given ?? (isTable ? tableRows : undefined);
  async function* pages() {
    const isCut = yield* pagesOf(api, { ...filter, order }, { limit, deadline });
    if (isCut && given === undefined) note(`These are the ${order} ${tableRows}. See --limit.`);
  }
  return printEvents(pages(), fields);
}

async function count(
  { api, filter, sort, limit: given, deadline }: Job,
  field: string,
): Promise<void> {
  const limit = Math.min(given ?? (process.stdout.isTTY ? tableRows : Infinity), limits.pageSize);
  const query = { ...filter, field: [field], sort, limit, timeout: secondsUntil(deadline) };
  const { fields, total, progress } = await api.search(routes.searchCounts, query);
  const { values = [], distinct = 0, missing = 0, isExact = true } = fields[0] ?? {};
  await printCounts(field, values);
  note(`${values.length} of ${distinct} values. ${missing} of ${total} events have none.`);
  if (progress.state === 'timed-out') throw new PartialAnswer(outOfTime);
  if (!isExact) throw new PartialAnswer('There are too many values: the counts are lower bounds.');
}

async function download(job: Job, format: ExportFormat): Promise<void> {
  const { api, filter, order, fields, limit, deadline } = job;
  const leftMs = Math.max(Math.ceil(deadline - Date.now()), 0);
  const signal = leftMs <= longestTimerMs ? AbortSignal.timeout(leftMs) : undefined;
  // JSON reads an escape back as what it stands for. A CSV file has no escapes, so it stays as it is.
  const isEscaped = format === 'jsonl' || process.stdout.isTTY;
  const shown = (line: string) => (isEscaped ? visible(line.replace(/\r$/, '')) : line);
  async function* texts() {
    const query = { ...filter, format, field: fields, order, limit };
    for await (const lines of linesOf(await api.get(routes.exportEvents, query, signal))) {
      yield `${lines.map(shown).join('\n')}\n`;
    }
  }
  await printTexts(texts()).catch((error: unknown) => {
    throw signal?.aborted ? new PartialAnswer(outOfTime) : error;
  });
}

async function run(query: string | undefined, options: SearchOptions): Promise<void> {
  const { limit, format, timeout = Infinity } = options;
  const api = new Api(await findTarget(options));
  const saved = options.saved === undefined ? {} : await findSaved(api, options.saved);
  const request = requestOf(query, options, saved, Date.now());
  const job = { ...request, api, limit, deadline: Date.now() + timeout * 1000 };

  if (options.follow) return printEvents(follow(api, job.filter, options), job.fields);
  if (job.countBy !== undefined) return count(job, job.countBy);
  return format ? download(job, format) : list(job);
}

export async function search(query: string | undefined, options: SearchOptions): Promise<void> {
  try {
    await run(query, options);
  } catch (cause) {
    if (cause instanceof BrokenQuery) throw cause;
    // The message may quote a server.
    if (!(cause instanceof PartialAnswer)) {
      throw new Error(messageOf(cause).split('\n').map(visible).join('\n'), { cause });
    }
    note(cause.message);
    process.exitCode = 2;
  }
}
