import type { EventBatch, SecurityEvent } from '@guardianx/contracts';
import { Checkpoints, type Delivery } from '@guardianx/messaging';
import { withoutRemovedDemo } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type AnyBulkWriteOperation } from 'mongodb';
import {
  blockFormat,
  blocksOf,
  createBlockIndexes,
  type BlockDocument,
  type Blocks,
} from '../blocks/block';
import { decodeBlock, encodeBlock } from '../blocks/block-codec';
import {
  fillBlocks,
  isFull,
  openBlockLimit,
  type FillingBlock,
  type OpenBlocks,
} from './fill-blocks';

function writeOf(partition: number, block: FillingBlock): AnyBulkWriteOperation<BlockDocument> {
  const { id, slot, demo, events, receivedAt } = block;
  const replacement = {
    partition,
    slot,
    demo,
    isFull: isFull(block),
    receivedAt: new Date(receivedAt),
    ...encodeBlock(events),
  };
  return { replaceOne: { filter: { _id: id }, replacement, upsert: true } };
}

function reopen(document: BlockDocument): FillingBlock {
  const { _id: id, slot, demo, receivedAt } = document;
  const events = decodeBlock(document);
  const length = events.reduce((sum, { rawLog }) => sum + rawLog.length, 0);
  return { id, slot, demo, events, length, receivedAt: receivedAt.getTime() };
}

/** Writes events into blocks. One that has room is rewritten as more come, so blocks end up large. */
@Injectable()
export class BlockWriter implements OnModuleInit {
  private readonly blocks: Blocks;
  private readonly checkpoints: Checkpoints<{ open: OpenBlocks }>;

  constructor(private readonly db: Db) {
    this.blocks = blocksOf(db);
    this.checkpoints = new Checkpoints(db, 'store', async (partition) => ({
      open: await this.loadOpenBlocks(partition),
    }));
  }

  async onModuleInit(): Promise<void> {
    await createBlockIndexes(this.blocks);
  }

  /** Gives the events that were stored by this call, and not before. */
  async write(delivery: Delivery<EventBatch>): Promise<SecurityEvent[]> {
    let stored: SecurityEvent[] = [];
    await this.checkpoints.apply(delivery, async (unseen, state, session) => {
      const { batches, demoRun } = await withoutRemovedDemo(this.db, session, unseen);
      const { open, changed } = fillBlocks(state.open, batches, demoRun);
      const writes = changed.map((block) => writeOf(delivery.partition, block));
      if (writes.length > 0) await this.blocks.bulkWrite(writes, { session });
      return () => {
        state.open = open;
        stored = batches.flatMap(({ events }) => events);
      };
    });
    return stored;
  }

  private async loadOpenBlocks(partition: number): Promise<OpenBlocks> {
    const newest = await this.blocks
      .find(
        { partition, isFull: false, v: blockFormat },
        { sort: { receivedAt: -1 }, limit: openBlockLimit },
      )
      .toArray();
    return new Map(newest.reverse().map((document) => [document.slot, reopen(document)]));
  }
}
