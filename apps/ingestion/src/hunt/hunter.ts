import { LeasedWork, Leases, type Job } from '@guardianx/collection';
import { topics } from '@guardianx/contracts';
import { Bus, drain, pause } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import { performance } from 'node:perf_hooks';
import { blocksOf } from '../blocks/block';
import { KnownIndicators, stalenessMs } from '../indicators/known-indicators';
import { HuntNotices } from './hunt-notices';
import { huntsKept, huntsOf, type HuntRecord } from './hunt-record';
import { huntStep } from './hunt-step';

const lookEveryMs = 1000;
const announceEveryMs = 60_000;

/** A hunt takes at most half of its process's time, and a twentieth while arriving events keep it busy. */
async function rest(workedMs: number, signal: AbortSignal): Promise<void> {
  for (let rests = 0; rests < 19; rests++) {
    const before = performance.eventLoopUtilization();
    await pause(workedMs, signal);
    if (performance.eventLoopUtilization(before).utilization < 0.5) return;
  }
}

/** Hunts new indicators back through the stored events, beside the index that it needs. */
@Injectable()
export class Hunter extends LeasedWork {
  constructor(
    private readonly db: Db,
    private readonly bus: Bus,
    private readonly known: KnownIndicators,
    private readonly notices: HuntNotices,
  ) {
    super(new Leases(db, 'hunt-leases'), lookEveryMs);
  }

  /** With no indicators there is not even a lease to renew. */
  protected override jobs(): Job[] {
    return this.known.index.serial > 0 ? super.jobs() : [];
  }

  protected async work(signal: AbortSignal): Promise<void> {
    await this.known.refresh();
    const hunt = await this.dueHunt();
    if (hunt?.state === 'waiting') await this.awaitEvents(hunt, signal);
    if (hunt) await this.scan(hunt, signal);
  }

  /** The one that was cut off, or else one for whatever has come since the last. */
  private async dueHunt(): Promise<HuntRecord | undefined> {
    const hunts = huntsOf(this.db);
    const last = await hunts.findOne({}, { sort: { _id: -1 } });
    if (last && last.state !== 'done') return last;
    const { serial } = this.known.index;
    const hunted = last?.serials[1] ?? 0;
    if (serial === hunted) return undefined;

    const hunt: HuntRecord = {
      _id: (last?._id ?? 0) + 1,
      v: 1,
      state: 'waiting',
      // Serials start again if the feeds' database does.
      serials: [serial > hunted ? hunted : 0, serial],
      upTo: Date.now() + stalenessMs,
      cursor: null,
      blocks: 0,
      blocksRead: 0,
      events: 0,
      sightings: 0,
      startedAt: new Date(),
      endedAt: null,
    };
    await hunts.insertOne(hunt);
    await hunts.deleteMany({ _id: { $lte: hunt._id - huntsKept } });
    return hunt;
  }

  /** An event that any replica matched without the new indicators must be stored before the scan. */
  private async awaitEvents({ _id, upTo }: HuntRecord, signal: AbortSignal): Promise<void> {
    await pause(Math.max(0, upTo - Date.now()), signal);
    await drain(this.bus, topics.rawLogs, 'normalise', signal);
    await drain(this.bus, topics.events, 'store', signal);
    signal.throwIfAborted();
    const blocks = await blocksOf(this.db).estimatedDocumentCount();
    await huntsOf(this.db).updateOne({ _id }, { $set: { state: 'scanning', blocks } });
  }

  private async scan(hunt: HuntRecord, signal: AbortSignal): Promise<void> {
    // It announces first, so that a notice that was cut off is repeated with the same count.
    for (let announceAt = 0; ;) {
      signal.throwIfAborted();
      if (Date.now() >= announceAt) {
        await this.notices.announce(hunt._id);
        announceAt = Date.now() + announceEveryMs;
      }
      const began = performance.now();
      if (!(await huntStep(this.db, this.known.index, hunt))) break;
      await rest(performance.now() - began, signal);
    }
    await this.notices.announce(hunt._id);
    const ended = { state: 'done', endedAt: new Date() } as const;
    await huntsOf(this.db).updateOne({ _id: hunt._id }, { $set: ended });
  }
}
