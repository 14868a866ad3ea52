import type { EventBatch, SecurityEvent } from '@guardianx/contracts';
import { Checkpoints, type Delivery } from '@guardianx/messaging';
import { withoutRemovedDemo } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type ObjectId } from 'mongodb';
import { blockColumnsOf, blockFormat, blocksOf, prepareBlockCollections } from '../blocks/block';
import { encodeBlock } from '../blocks/encode-block';
import { decodeBlock } from '../blocks/read-rows';
import { raiseRevision } from '../blocks/revisions';
import { prepareSightings } from '../sightings/sighting-record';
import { tallyMarks } from '../sightings/tally';
import {
  fillBlocks,
  isFull,
  openBlockLimit,
  type FillingBlock,
  type OpenBlocks,
} from './fill-blocks';

const upsert = <T>(_id: ObjectId, replacement: T) => ({
  replaceOne: { filter: { _id }, replacement, upsert: true },
});

/** Writes events into blocks. One that has room is rewritten as more come, so blocks end up large. */
@Injectable()
export class BlockWriter implements OnModuleInit {
  private readonly checkpoints: Checkpoints<{ open: OpenBlocks }>;

  constructor(private readonly db: Db) {
    this.checkpoints = new Checkpoints(db, 'store', async (partition) => {
      // The former owner may have been of a release that wrote blocks without raising a revision.
      await raiseRevision(db, 'listing');
      return { open: await this.loadOpenBlocks(partition) };
    });
  }

  async onModuleInit(): Promise<void> {
    await prepareBlockCollections(this.db);
    await prepareSightings(this.db);
  }

  /** Gives the events that were stored by this call, and not before. */
  async write(delivery: Delivery<EventBatch>): Promise<SecurityEvent[]> {
    let stored: SecurityEvent[] = [];
    await this.checkpoints.apply(delivery, async (unseen, state, session) => {
      const { batches, demoRun } = await withoutRemovedDemo(this.db, session, unseen);
      const { open, changed } = fillBlocks(state.open, batches, demoRun);
      if (changed.length > 0) await this.save(delivery.partition, changed, session);
      // With the events themselves, so that a sighting is counted just when its mark is stored.
      await tallyMarks(batches).save(this.db, `partition-${delivery.partition}`, session);
      return () => {
        state.open = open;
        stored = batches.flatMap(({ events }) => events);
      };
    });
    return stored;
  }

  private async save(partition: number, blocks: FillingBlock[], session: ClientSession) {
    const revision = await raiseRevision(this.db, partition, session);
    const writes = blocks.map((block) => {
      const { id, slot, demo, events } = block;
      const { columns, ...header } = encodeBlock(events);
      const receivedAt = new Date(block.receivedAt);
      const placing = { partition, revision, slot, demo, isFull: isFull(block), receivedAt };
      return {
        header: upsert(id, { ...placing, ...header }),
        columns: upsert(id, { count: header.count, columns }),
      };
    });
    await blocksOf(this.db).bulkWrite(
      writes.map(({ header }) => header),
      { session },
    );
    await blockColumnsOf(this.db).bulkWrite(
      writes.map(({ columns }) => columns),
      { session },
    );
  }

  private async loadOpenBlocks(partition: number): Promise<OpenBlocks> {
    const newest = await blocksOf(this.db)
      .find(
        { partition, isFull: false, v: blockFormat },
        { sort: { receivedAt: -1 }, limit: openBlockLimit },
      )
      .toArray();
    const open = new Map<string, FillingBlock>();
    for (const { _id: id, slot, demo, receivedAt, v, facets } of newest.reverse()) {
      const stored = await blockColumnsOf(this.db).findOne({ _id: id });
      if (!stored) continue;
      const events = decodeBlock({ v, facets, columns: stored.columns });
      const length = events.reduce((sum, { rawLog }) => sum + rawLog.length, 0);
      open.set(slot, { id, slot, demo, events, length, receivedAt: receivedAt.getTime() });
    }
    return open;
  }
}
