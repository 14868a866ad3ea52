import type { Paging } from '@guardianx/contracts';
import type { DatabaseAddress } from '@guardianx/platform';
import { MongoClient } from 'mongodb';
import { workerData } from 'piscina';
import { blocksOf } from '../blocks/block';
import { BlockCatalogue } from './block-catalogue';
import { listEvents } from './list-events';
import type { EventFilter } from './selection';
import { summariseEvents } from './summarise-events';

/** A task with no paging asks for the summary. */
export interface SearchTask {
  filter: EventFilter;
  paging?: Paging;
}

/** The reply travels as text, so that the main thread neither copies nor serialises a large object. */
export type SearchOutcome = { json: string } | { error: Pick<Error, 'name' | 'message' | 'stack'> };

const { uri, name, options } = workerData as DatabaseAddress;
const client = new MongoClient(uri, options);
const catalogue = new BlockCatalogue(blocksOf(client.db(name)));

export default async function search({ filter, paging }: SearchTask): Promise<SearchOutcome> {
  try {
    // Does nothing once connected, and tries afresh if the first attempt met an outage.
    await client.connect();
    const reply = paging
      ? await listEvents(catalogue, filter, paging)
      : await summariseEvents(catalogue, filter);
    return { json: JSON.stringify(reply) };
  } catch (error) {
    // An error that is thrown across threads loses its name.
    const { name, message, stack } = error as Error;
    return { error: { name, message, stack } };
  }
}
