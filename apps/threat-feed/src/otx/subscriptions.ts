import type { Sync } from '@guardianx/collection';
import { textAt, utcTimeAt } from '@guardianx/parsers';
import { z } from 'zod';
import { digestOf, readEach } from '../feeds/skip-once';
import type { PulseStore } from '../pulses/pulse-store';
import { eventsSince, type OtxApi } from './otx-api';
import { overlapMs, type PulseSync } from './pulse-sync';

export interface Following {
  api: OtxApi;
  pulses: PulseStore;
  reader: PulseSync;
  sync: Sync;
}

type Reaction = (objectId: string, following: Following) => Promise<void>;

const dropPulse: Reaction = (id, { pulses, sync }) => pulses.remove(sync.integration.id, [id]);

const reactions: Partial<Record<string, Reaction>> = {
  'pulse subscribe': async (id, { api, reader, sync }) => {
    const pulse = await api.pulse(id, sync.signal);
    if (pulse !== undefined) await reader.store([pulse]);
  },
  'pulse unsubscribe': dropPulse,
  'pulse delete': dropPulse,
  'user subscribe': (author, { reader }) => reader.readHistory(author),
  'user unsubscribe': (author, { pulses, sync }) =>
    pulses.removeByAuthor(sync.integration.id, author),
  'group subscribe': (_group, { reader }) => reader.readHistory(),
};

function readEvent(record: unknown) {
  const kind = `${textAt(record, 'object_type') ?? '?'} ${textAt(record, 'action') ?? '?'}`;
  const [objectId, created] = [textAt(record, 'object_id'), utcTimeAt(record, 'created')];
  const react = reactions[kind];
  if (!react) return `The event "${kind}" is of a type that is not acted on`;
  if (objectId === undefined || created === undefined)
    return `The event "${kind}" has no object_id or no valid time in "created"`;
  return { identity: digestOf([kind, objectId, created]), react, objectId, created };
}

const cursorSchema = z.object({ v: z.literal(1), since: z.number() });

/** Following an author changes none of their pulses, so `modified_since` does not show it. */
export async function followSubscriptions(following: Following): Promise<void> {
  const { api, sync } = following;
  const next = { v: 1, since: Date.now() - overlapMs };
  if (sync.cursor === undefined) await sync.saveCursor(next);

  const records = await api.all(eventsSince(cursorSchema.parse(sync.cursor).since), sync.signal);
  const events = await sync.unseen(await readEach(sync, records, readEvent));
  for (const event of events.sort((a, b) => a.created.localeCompare(b.created))) {
    await event.react(event.objectId, following);
    await sync.remember([event]);
  }
  await sync.saveCursor(next);
}
