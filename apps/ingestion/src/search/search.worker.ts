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
  deadline: number;
  /** As JSON, the main thread neither copies nor serialises a large answer. */
  form: 'json' | 'json-with-progress' | 'object';
  /** Whether the answer so far is wanted from time to time. */
  reports: boolean;
  hidesAccess?: boolean;
  /** Carries those. Closing it cancels the search. */
  port: MessagePort;
}

export type SearchOutcome =
  | { answer: string | object; isTimedOut: boolean }
  | { refusal: { status: number; message: string; offset?: number } }
  | { error: Pick<Error, 'name' | 'message' | 'stack'> & { codeName?: string } };

const { uri, name, options, cacheMiB } = workerData as DatabaseAddress & { cacheMiB: number };
const client = new MongoClient(uri, options);
const store = new EventStore(client.db(name), cacheMiB);

function runFor({ deadline, reports, port, hidesAccess }: SearchTask): SearchRun {
  const cancelled = new AbortController();
  port.on('close', () => cancelled.abort());
  // A port is told of its closing only while something listens to it.
  port.on('message', () => undefined);
  const report = (soFar: object) => port.postMessage(JSON.stringify(soFar));
  return new SearchRun({
    deadline,
    signal: cancelled.signal,
    hidesAccess,
    ...(reports && { report }),
  });
}

export default async function search(task: SearchTask): Promise<SearchOutcome> {
  const { question, query, form } = task;
  const run = runFor(task);
  try {
    // Does nothing once connected, and tries afresh if the first attempt met an outage.
    await client.connect();
    const reply = await answers[question](store, query as never, run);
    const whole = form === 'json-with-progress' ? { ...reply, progress: run.progress() } : reply;
    return {
      answer: form === 'object' ? whole : JSON.stringify(whole),
      isTimedOut: run.isTimedOut,
    };
  } catch (error) {
    // An error that is thrown across threads loses its class and its name.
    const { name, message, stack, codeName } = error as Error & { codeName?: string };
    if (error instanceof QueryError)
      return { refusal: { status: 400, message, offset: error.offset } };
    if (error instanceof SearchRefusal) return { refusal: { status: error.status, message } };
    return { error: { name, message, stack, codeName } };
  }
}
