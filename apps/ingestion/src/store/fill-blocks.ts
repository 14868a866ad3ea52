import type { EventBatch, SecurityEvent } from '@guardianx/contracts';
import { ObjectId } from 'mongodb';

export interface FillingBlock {
  id: ObjectId;
  slot: string;
  demo: boolean;
  events: SecurityEvent[];
  /** Of the raw logs, which the rest of an event is in proportion to. */
  length: number;
  receivedAt: number;
}

/** The blocks of a partition that still have room, by slot, the least recently written first. */
export type OpenBlocks = ReadonlyMap<string, FillingBlock>;

export const openBlockLimit = 8;
const blockEvents = 1000;
const blockLength = 1024 * 1024;
/** A past day with fewer events than this, in one write, is not worth a block of its own. */
const worthwhileEvents = 50;

export const isFull = ({ events, length }: FillingBlock): boolean =>
  events.length >= blockEvents || length >= blockLength;

const dayOf = (isoTime: string) => isoTime.slice(0, 10);

/**
 * A block holds one day of receipt, so that retention can delete it whole, and one day of event
 * time, so that a few stray old events do not make every search open it.
 */
function slotChooser(open: OpenBlocks, batches: EventBatch[], demoRun: number) {
  const eventsOnDay = new Map<string, number>();
  for (const { events } of batches) {
    for (const { timestamp } of events) {
      const day = dayOf(timestamp);
      eventsOnDay.set(day, (eventsOnDay.get(day) ?? 0) + 1);
    }
  }
  return ({ demo, origin }: EventBatch, day: string): string => {
    const receiptDay = dayOf(new Date(origin.receivedAt).toISOString());
    const prefix = `${demo ? `demo-${demoRun}` : 'real'}/${receiptDay}`;
    const ownSlot = `${prefix}/${day}`;
    const isWorthwhile =
      day === receiptDay || open.has(ownSlot) || (eventsOnDay.get(day) ?? 0) >= worthwhileEvents;
    return isWorthwhile ? ownSlot : `${prefix}/scattered`;
  };
}

/** Adds events to the open blocks, and gives every block that must be written. Changes no input. */
export function fillBlocks(
  before: OpenBlocks,
  batches: EventBatch[],
  demoRun: number,
): { open: OpenBlocks; changed: FillingBlock[] } {
  const open = new Map(before);
  const changed = new Set<FillingBlock>();
  const slotOf = slotChooser(before, batches, demoRun);

  const writableBlock = (slot: string, demo: boolean): FillingBlock => {
    const existing = open.get(slot);
    if (existing && changed.has(existing)) return existing;
    const block = existing
      ? { ...existing, events: [...existing.events] }
      : { id: new ObjectId(), slot, demo, events: [], length: 0, receivedAt: 0 };
    open.delete(slot);
    open.set(slot, block);
    changed.add(block);
    return block;
  };

  for (const batch of batches) {
    let day = '';
    let block: FillingBlock | undefined;
    for (const event of batch.events) {
      if (!block || !event.timestamp.startsWith(day)) {
        day = dayOf(event.timestamp);
        block = writableBlock(slotOf(batch, day), batch.demo);
      }
      block.events.push(event);
      block.length += event.rawLog.length;
      block.receivedAt = Math.max(block.receivedAt, batch.origin.receivedAt);
      if (isFull(block)) {
        open.delete(block.slot);
        block = undefined;
      }
    }
  }
  return { open: new Map([...open].slice(-openBlockLimit)), changed: [...changed] };
}
