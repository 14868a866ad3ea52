import { Injectable } from '@nestjs/common';
import { Db, type UUID } from 'mongodb';
import { Periodic } from '../periodic';

interface Operation {
  type: string;
  connectionId?: number;
  lsid?: { id: UUID };
  /** Its number, and how long the server has worked on it. */
  progress?: unknown[];
  openMicros?: number;
}

/** Twice the time after which Kafka gives a silent consumer's partitions to another. */
const longestSilenceMs = 20_000;

/**
 * MongoDB keeps the open transaction of a killed process, and its locks, for up to 90 seconds.
 * A checkpoint or the outbox would stand still for that long, so the survivors abort it.
 * A process that is frozen, or whose machine has vanished, keeps its connection, and is known by
 * its silence.
 */
@Injectable()
export class OrphanedTransactions extends Periodic {
  private firstSeen = new Map<string, { at: number; openMicros: number | undefined }>();

  constructor(private readonly db: Db) {
    // The first look is at the start, so a process that is restarted does not wait for it.
    super(10_000);
  }

  /** A database user may list and end its own sessions, with no privilege for it. */
  async tick(now = Date.now()): Promise<void> {
    const admin = this.db.client.db('admin');
    const operations = await admin
      .aggregate<Operation>(
        [
          { $currentOp: { idleConnections: true, idleSessions: true, localOps: true } },
          { $match: { appName: this.db.client.options.appName } },
          {
            $project: {
              type: 1,
              connectionId: 1,
              lsid: 1,
              progress: ['$transaction.parameters.txnNumber', '$transaction.timeActiveMicros'],
              openMicros: '$transaction.timeOpenMicros',
            },
          },
        ],
        // As a plain buffer, a session's id would lose the type that `killSessions` demands.
        { promoteBuffers: false },
      )
      .toArray();
    const isWaiting = ({ type }: Operation) => type === 'idleSession';
    const connected = new Set(
      operations.filter((it) => !isWaiting(it)).map((it) => it.connectionId),
    );
    const waiting = operations.filter(isWaiting);
    const stateOf = ({ lsid, progress }: Operation) => JSON.stringify([lsid?.id, progress]);
    const first = (it: Operation) =>
      this.firstSeen.get(stateOf(it)) ?? { at: now, openMicros: it.openMicros };
    this.firstSeen = new Map(waiting.map((it) => [stateOf(it), first(it)]));
    // A sharded cluster's router also lists transactions that have ended, whose clock stands still.
    const isSilent = (it: Operation) =>
      now - first(it).at >= longestSilenceMs && it.openMicros !== first(it).openMicros;

    // If a live process has merely lost that connection, or was slow, it does that work again.
    const orphans = waiting
      .filter((it) => !connected.has(it.connectionId) || isSilent(it))
      .flatMap(({ lsid }) => (lsid ? { id: lsid.id } : []));
    if (orphans.length > 0) await admin.command({ killSessions: orphans });
  }
}
