import { QueryError } from '@guardianx/detection';
import type { DatabaseAddress } from '@guardianx/platform';
import { MongoClient } from 'mongodb';
import type { MessagePort } from 'node:worker_threads';
import { workerData } from 'piscina';
import { answers, type QueryOf, type Question } from './answers';
import { SearchRefusal } from './answers/request';
import { EventStore } from './engine/scan';
import { SearchRun } from './engine/search-run';

export interface SearchTask<Q extends Question = Question> {
  question: Q;
  query: QueryOf<Q>;
  timeoutMs: number;
  /**
   * `whole`: the answer or, past the deadline, a refusal. `partial`: what there is by then, with its
   * progress. `running`: the same, after the answer so far from time to time.
   */
  mode: 'whole' | 'partial' | 'running';
  /** Carries the answers so far. Closing it cancels the search. */
  port: MessagePort;
}

/** An answer travels as text, so that the main thread neither copies nor serialises a large object. */
export type SearchOutcome =
  | { json: string }
  | { refusal: { status: number; message: string; offset?: number } }
  | { error: Pick<Error, 'name' | 'message' | 'stack'> & { codeName?: string } };

const { uri, name, options } = workerData as DatabaseAddress;
const client = new MongoClient(uri, options);
const store = new EventStore(client.db(name));

async function answer({ question, query, timeoutMs, mode, port }: SearchTask): Promise<object> {
  const cancelled = new AbortController();
  port.on('close', () => cancelled.abort());
  // A port is told of its closing only while something listens to it.
  port.on('message', () => undefined);
  const report = (soFar: object) => port.postMessage(JSON.stringify(soFar));
  const { signal } = cancelled;
  const run = new SearchRun({ timeoutMs, signal, ...(mode === 'running' && { report }) });

  // Does nothing once connected, and tries afresh if the first attempt met an outage.
  await client.connect();
  const reply = await answers[question](store, query as never, run);
  if (mode !== 'whole') return { ...reply, progress: run.progress() };
  if (!run.isTimedOut) return reply;
  throw new SearchRefusal(504, 'The search took too long. Narrow its time range.');
}

export default async function search(task: SearchTask): Promise<SearchOutcome> {
  try {
    return { json: JSON.stringify(await answer(task)) };
  } catch (error) {
    // An error that is thrown across threads loses its class and its name.
    const { name, message, stack, codeName } = error as Error & { codeName?: string };
    if (error instanceof QueryError)
      return { refusal: { status: 400, message, offset: error.offset } };
    if (error instanceof SearchRefusal) return { refusal: { status: error.status, message } };
    return { error: { name, message, stack, codeName } };
  }
}
