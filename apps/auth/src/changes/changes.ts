import { topics, type AccessEntry } from '@guardianx/contracts';
import { inTransaction, Outbox } from '@guardianx/messaging';
import { accessRecord, AuditTrail, Config, type Deed, type Requester } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db, type ClientSession } from 'mongodb';

export interface Change {
  by: Requester;
  session: ClientSession;
  /** Tells every service. */
  announce: (entry: AccessEntry) => void;
  audit: (deed: Deed) => void;
}

/** For what the service does unasked. */
export const itself: Requester = { caller: undefined, address: '', userAgent: '' };

/** A change, its announcements and its audit entries are committed together, or not at all. */
@Injectable()
export class Changes {
  constructor(
    private readonly db: Db,
    private readonly outbox: Outbox,
    private readonly trail: AuditTrail,
    private readonly config: Config,
  ) {}

  /** `work` runs again if another change gets in its way. */
  async make<T>(by: Requester, work: (change: Change) => Promise<T>): Promise<T> {
    const { result, isAnnounced } = await inTransaction(this.db, async (session) => {
      const entries: AccessEntry[] = [];
      const deeds: Deed[] = [];
      const result = await work({
        by,
        session,
        announce: (entry) => entries.push(entry),
        audit: (deed) => deeds.push(deed),
      });
      const records = entries.map((entry) => accessRecord(this.config.secret, entry));
      await this.outbox.add(session, topics.access, records);
      for (const deed of deeds) await this.trail.add(session, by, deed);
      return { result, isAnnounced: entries.length > 0 };
    });
    // Only an announcement is worth waiting for: signing in goes on while Kafka is down.
    const flushed = this.outbox.flush();
    if (isAnnounced) await flushed;
    return result;
  }
}

/** It follows the clock, so that a restored database overrules what was announced after the backup. */
export const nextRevision = (revision: number): number => Math.max(revision + 1, Date.now());
