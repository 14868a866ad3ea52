import { pageOf, type Query, type Reply, type routes } from '@guardianx/contracts';
import { pageWindow } from '@guardianx/platform';
import { BadRequestException, Injectable } from '@nestjs/common';
import { Db, type Collection, type Filter } from 'mongodb';
import { Readable } from 'node:stream';
import { entriesOf, toLog, type EntryRecord } from '../chain/entry-record';

type LogFilter = Query<typeof routes.exportAuditLogs>;

function filterOf({
  event_type,
  user_id,
  actor,
  ip_address,
  from,
  to,
}: LogFilter): Filter<EntryRecord> {
  const [$gte, $lte] = [from, to].map((time) => (time === undefined ? undefined : new Date(time)));
  if ($gte && $lte && $gte > $lte) throw new BadRequestException('`from` is later than `to`');
  // The driver leaves out what is undefined.
  return { event_type, user_id, actor, ip_address, created_at: ($gte ?? $lte) && { $gte, $lte } };
}

@Injectable()
export class LogsService {
  private readonly entries: Collection<EntryRecord>;

  constructor(db: Db) {
    this.entries = entriesOf(db);
  }

  async list(
    query: Query<typeof routes.listAuditLogs>,
  ): Promise<Reply<typeof routes.listAuditLogs>> {
    const filter = filterOf(query);
    const [records, total] = await Promise.all([
      this.entries
        .find(filter, { sort: { created_at: -1, _id: -1 }, ...pageWindow(query) })
        .toArray(),
      this.entries.countDocuments(filter),
    ]);
    return { logs: records.map(toLog), ...pageOf(query, total) };
  }

  async eventTypes(): Promise<string[]> {
    const types: unknown[] = await this.entries.distinct('event_type');
    return types.filter((type) => typeof type === 'string').sort();
  }

  export(query: LogFilter): Readable {
    const lines = this.entries
      .find(filterOf(query), { sort: { created_at: 1, _id: 1 } })
      .map((record) => `${JSON.stringify({ ...toLog(record), hash: record.hash })}\n`);
    return Readable.from(lines, { objectMode: false });
  }
}
