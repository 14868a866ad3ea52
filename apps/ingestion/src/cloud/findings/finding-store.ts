import { dayMs, type LogOptions, type Sync } from '@guardianx/collection';
import { severities, type CloudKind } from '@guardianx/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { hash } from 'node:crypto';
import { findingsOf, type FindingRecord } from './finding-record';
import type { FindingReader, FindingVersion } from './finding-version';

/** Both vendors drop a finding 90 days after its last change, and say nothing of it. */
const keptMs = 100 * dayMs;

/** Keeps the latest version of each finding, and makes an event of every new one. */
@Injectable()
export class FindingStore implements OnModuleInit {
  private readonly findings: Collection<FindingRecord>;

  constructor(db: Db) {
    this.findings = findingsOf(db);
  }

  async onModuleInit(): Promise<void> {
    await this.findings.createIndexes([
      { key: { kind: 1, open: 1, rank: 1, updatedAt: -1 } },
      { key: { expiresAt: 1 }, expireAfterSeconds: 0 },
    ]);
  }

  async take(
    sync: Sync,
    kind: CloudKind,
    records: unknown[],
    read: FindingReader,
    options: LogOptions,
  ): Promise<void> {
    const page = records.map(read);
    const readable = page.filter((it) => typeof it !== 'string');
    const changes = await this.changesIn(readable, sync.integration.id, kind);
    // The events first: after a crash in between, the change is found again, with the same identity.
    await sync.storeLogs(
      changes.map(({ key, record, next }) => ({
        record,
        identity: `${key}/${next.versions}/${next.version}`,
      })),
      options,
    );
    if (changes.length > 0) {
      await this.findings.bulkWrite(
        changes.map(({ next }) => ({
          replaceOne: { filter: { _id: next._id }, replacement: next, upsert: true },
        })),
      );
    }
    await sync.skipOnce(
      page.flatMap((reason, at) =>
        typeof reason === 'string' ? { identity: JSON.stringify([records[at]]), reason } : [],
      ),
    );
  }

  async remove(integrationId: string): Promise<void> {
    await this.findings.deleteMany({ integrationId });
  }

  private async changesIn(page: FindingVersion[], integrationId: string, kind: CloudKind) {
    const idOf = ({ key }: FindingVersion) =>
      hash('sha256', `${integrationId} ${key}`, 'base64url');
    const stored = await this.findings.find({ _id: { $in: page.map(idOf) } }).toArray();
    const latest = new Map<string, FindingRecord>(stored.map((it) => [it._id, it]));
    return page.flatMap((given) => {
      const { key, version, finding, record } = given;
      const last = latest.get(idOf(given));
      if (last && (last.version === version || last.updatedAt > finding.updatedAt)) return [];
      const next: FindingRecord = {
        ...finding,
        _id: idOf(given),
        v: 1,
        kind,
        integrationId,
        version,
        versions: (last?.versions ?? 0) + 1,
        rank: severities.indexOf(finding.severity),
        expiresAt: new Date(Date.now() + keptMs),
      };
      latest.set(next._id, next);
      return { key, record, next };
    });
  }
}
