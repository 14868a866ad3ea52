import type { SecurityEvent } from '@guardianx/contracts';
import type { OpenBlock } from '../../blocks/parts';
import { eventsAt } from '../../blocks/read-rows';
import type { Block } from '../engine/block-reader';
import type { Scan } from '../engine/scan';
import type { Match } from './find-places';

/** What to make of matching rows. */
export interface Rendering<T> {
  /** Undefined for whole events. */
  fields?: readonly string[] | undefined;
  render: (block: OpenBlock, rows: number[]) => T[];
  lengthOf: (item: T) => number;
}

/** Near enough to its JSON's, and far cheaper. Fields can outweigh their log, when it nests deep. */
function lengthOfEvent({ rawLog, fields }: SecurityEvent): number {
  let length = 3 * rawLog.length;
  for (const name in fields) length += name.length;
  return length;
}

export const asEvents: Rendering<SecurityEvent> = { render: eventsAt, lengthOf: lengthOfEvent };

const blocksPerRead = 16;

/**
 * Renders the matches in order, opening each block once. It stops after the one that takes them past
 * `lengthLimit`, and says how many it has `taken`. Those of a block that is gone are left out.
 */
export async function readMatches<T>(
  { reader, run }: Scan,
  matches: Match[],
  { fields, render, lengthOf }: Rendering<T>,
  lengthLimit = Infinity,
): Promise<{ items: T[]; taken: number }> {
  const positionsIn = new Map<Block, number[]>();
  matches.forEach(({ block }, position) => {
    const positions = positionsIn.get(block) ?? [];
    if (positions.push(position) === 1) positionsIn.set(block, positions);
  });

  const items: (T | undefined)[] = matches.map(() => undefined);
  const isWanted = (position: number) => position < items.length;
  const unread = [...positionsIn.keys()];
  while (unread.length > 0) {
    const blocks = unread
      .splice(0, blocksPerRead)
      .filter((it) => positionsIn.get(it)?.some(isWanted));
    const unpack = await reader.fetch(blocks, () => fields);
    for (const block of blocks) {
      const positions = positionsIn.get(block)?.filter(isWanted) ?? [];
      const opened = unpack(block);
      const rendered = opened
        ? render(
            opened,
            positions.map((at) => matches[at]?.row ?? 0),
          )
        : [];
      positions.forEach((position, at) => (items[position] = rendered[at]));
      if (run.isPauseDue) await run.pause();
    }
    let length = 0;
    const last = items.findIndex((item) => (length += item ? lengthOf(item) : 0) > lengthLimit);
    if (last >= 0) items.length = last + 1;
  }
  return { items: items.filter((item) => item !== undefined), taken: items.length };
}
