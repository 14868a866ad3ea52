import { isHeld, Leases } from '@guardianx/collection';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import type { Collector } from '../sources/source-record';

/** What a collector keeps between its runs, under its source's id. */
interface State {
  /** The revision of the source that `problem` is about. */
  revision: number;
  problem: string | null;
  lastPoll: Date;
  /** The URL that `cursor` belongs to. */
  url: string;
  /** JSON. */
  cursor: string;
}

export interface Health {
  problem: string | undefined;
  lastPoll: Date | undefined;
}

export const notYetConnected = 'It has not connected yet';

/** Each source's lease, cursor and health. */
@Injectable()
export class CollectorStates extends Leases<State> {
  constructor(db: Db) {
    super(db, 'collectors');
  }

  async cursorOf(id: string): Promise<{ url: string | undefined; cursor: object }> {
    const state = (await this.read([id])).get(id);
    return { url: state?.url, cursor: JSON.parse(state?.cursor ?? '{}') as object };
  }

  saveCursor({ _id, settings }: Collector, cursor: object): Promise<void> {
    return this.write(_id, { $set: { url: settings.url, cursor: JSON.stringify(cursor) } });
  }

  report({ _id, revision, settings }: Collector, problem: string | null): Promise<void> {
    const lastPoll = settings.polling ? new Date() : undefined;
    return this.write(_id, { $set: { revision, problem, lastPoll } });
  }

  async healthOf(sources: Collector[]): Promise<(source: Collector) => Health> {
    const states = await this.read(
      sources.map(({ _id }) => _id),
      { cursor: 0 },
    );
    return ({ _id, revision }) => {
      const state = states.get(_id);
      const isCurrent = state?.revision === revision && isHeld(state);
      return {
        problem: isCurrent ? (state.problem ?? undefined) : notYetConnected,
        lastPoll: state?.lastPoll,
      };
    };
  }
}
