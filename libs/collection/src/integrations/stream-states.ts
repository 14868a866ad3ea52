import type { Problem } from '@guardianx/contracts';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import { Leases } from '../leases/leases';

export interface StreamState {
  /** The revision of the settings that `problem` is about. */
  revision?: number;
  problem?: Problem | null;
  lastError?: Problem;
  failingSince?: Date | null;
  lastSync?: Date;
  retryAt?: Date | null;
  stored?: number;
  skipped?: number;
  lastSkip?: string;
}

export interface IntegrationState {
  streams: Partial<Record<string, StreamState>>;
  /** JSON, for each stream. */
  cursors: Partial<Record<string, string>>;
}

const under = (stream: string, values: object) =>
  Object.fromEntries(
    Object.entries(values).map(([name, value]) => [`streams.${stream}.${name}`, value]),
  );

/** Each integration's lease, and the cursor and the health of its streams. */
@Injectable()
export class StreamStates extends Leases<IntegrationState> {
  constructor(db: Db) {
    super(db, 'integration-states');
  }

  async load(id: string, stream: string): Promise<{ state: StreamState; cursor: unknown }> {
    const found = (await this.read([id])).get(id);
    const cursor = found?.cursors?.[stream];
    return { state: found?.streams?.[stream] ?? {}, cursor: cursor && JSON.parse(cursor) };
  }

  saveCursor(id: string, stream: string, cursor: unknown): Promise<void> {
    return this.write(id, { $set: { [`cursors.${stream}`]: JSON.stringify(cursor) } });
  }

  report(
    id: string,
    stream: string,
    news: StreamState,
    counts: Pick<StreamState, 'stored' | 'skipped'> = {},
  ): Promise<void> {
    return this.write(id, { $set: under(stream, news), $inc: under(stream, counts) });
  }
}
