import { coalesce } from '@guardianx/messaging';
import { Periodic } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { sourcesOf, type SourceRecord } from './source-record';

const refreshMs = 1000;

/** Every replica's copy of the sources. Intake reads only this, so it goes on while MongoDB is away. */
@Injectable()
export class SourceTable extends Periodic implements OnModuleInit {
  private readonly sources: Collection<SourceRecord>;
  private byName = new Map<string, SourceRecord>();
  private version: string | undefined;
  private readonly followers: (() => Promise<void>)[] = [];

  constructor(db: Db) {
    super(refreshMs);
    this.sources = sourcesOf(db);
  }

  async onModuleInit(): Promise<void> {
    await this.sources.createIndexes([{ key: { name: 1 }, unique: true }]);
    await this.refresh();
  }

  named(name: string): SourceRecord | undefined {
    return this.byName.get(name);
  }

  /** Oldest first. */
  all(): SourceRecord[] {
    return [...this.byName.values()];
  }

  onChange(follower: () => Promise<void>): void {
    this.followers.push(follower);
  }

  /** Resolves once the table, and those that follow it, have every change made before the call. */
  readonly refresh = coalesce(async () => {
    const revisions = this.sources.find({}, { projection: { revision: 1 }, sort: { _id: 1 } });
    const version = JSON.stringify(await revisions.toArray());
    if (version === this.version) return;

    const sources = await this.sources.find({}, { sort: { createdAt: 1, _id: 1 } }).toArray();
    this.byName = new Map(sources.map((source) => [source.name, source]));
    await Promise.all(this.followers.map((follow) => follow()));
    this.version = version;
  });

  protected tick(): Promise<void> {
    return this.refresh();
  }
}
