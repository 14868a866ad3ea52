import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { keyOf } from './feed-records';

export interface ReportVersion {
  id: string;
  /** The time of its last change, as its feed counts time. */
  version: number;
}

interface VersionRecord extends ReportVersion {
  _id: string;
  v: 1;
  feedId: string;
}

/** Which version of each STIX indicator and MISP event is stored. Write it after the indicators. */
@Injectable()
export class ReportVersions implements OnModuleInit {
  private readonly versions: Collection<VersionRecord>;

  constructor(db: Db) {
    this.versions = db.collection('report-versions');
  }

  async onModuleInit(): Promise<void> {
    await this.versions.createIndexes([{ key: { feedId: 1 } }]);
  }

  /** Of some reports, or of all that a feed has. */
  async read(feedId: string, ids?: string[]): Promise<Map<string, number>> {
    const found = await this.versions.find(among(feedId, ids)).toArray();
    return new Map(found.map(({ id, version }) => [id, version]));
  }

  async write(feedId: string, reports: ReportVersion[]): Promise<void> {
    if (reports.length === 0) return;
    await this.versions.bulkWrite(
      reports.map(({ id, version }) => ({
        replaceOne: {
          filter: { _id: keyOf(feedId, id) },
          replacement: { v: 1, feedId, id, version },
          upsert: true,
        },
      })),
    );
  }

  async forget(feedId: string, ids?: string[]): Promise<void> {
    await this.versions.deleteMany(among(feedId, ids));
  }
}

const among = (feedId: string, ids: string[] | undefined) =>
  ids ? { _id: { $in: ids.map((id) => keyOf(feedId, id)) } } : { feedId };
