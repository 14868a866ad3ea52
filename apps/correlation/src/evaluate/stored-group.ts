import type { Hit, HitValues, OpenAlert, Report, Wait } from '@guardianx/detection';
import { identityOf, type Group, type GroupTable, type IdentityParts } from './group-table';
import { isRun, withEdits, type Edits, type Run } from './hit-edits';

/** Hits are nearly all of the state, so they are kept without their keys and with small numbers. */
type StoredHit = [
  sincePrevious: number,
  age: number,
  count: number,
  steps: number,
  source: string,
  flags: number,
  evidence: string | null,
  values?: HitValues,
];
export type StoredGroup = [
  identity: IdentityParts,
  receivedAt: number,
  hits: (StoredHit | Run)[],
  alerts: OpenAlert[],
  waits?: Wait[] | null,
  unpaired?: Report[] | null,
];

const [countedFlag, backfillFlag] = [1, 2];

function storedHits(edits: Edits, latest: number): (StoredHit | Run)[] {
  let previous = 0;
  return edits.map((edit) => {
    if (isRun(edit)) return edit;
    const { time, receivedAt, count, steps, source, counted, backfill, evidence, values } = edit;
    const flags = (counted ? countedFlag : 0) | (backfill ? backfillFlag : 0);
    const [sincePrevious, age] = [time - previous, latest - receivedAt];
    previous = time;
    const hit: StoredHit = [sincePrevious, age, count, steps, source, flags, evidence ?? null];
    if (values) hit.push(values);
    return hit;
  });
}

function readHits(stored: (StoredHit | Run)[], latest: number): Edits {
  let time = 0;
  return stored.map((item): Hit | Run => {
    if (item.length === 2) return item;
    const [sincePrevious, age, count, steps, source, flags, evidence, values] = item;
    return {
      time: (time += sincePrevious),
      receivedAt: latest - age,
      count,
      steps,
      source,
      values,
      evidence: evidence ?? undefined,
      ...((flags & countedFlag) !== 0 && { counted: true }),
      ...((flags & backfillFlag) !== 0 && { backfill: true }),
    };
  });
}

export function toStored({ identity, receivedAt, state }: Group, edits?: Edits): StoredGroup {
  const { hits, alerts, waits, unpaired } = state;
  return [
    [identity.ruleId, identity.logicRevision, identity.demoRun, identity.values],
    receivedAt,
    storedHits(edits ?? hits, receivedAt),
    alerts,
    waits ?? null,
    unpaired ?? null,
  ];
}

/** Adds a segment, or a part of one, to a table that has been given all before it. */
export function replay(table: GroupTable, segment: number, stored: StoredGroup[]): void {
  const step = { segment, groups: [] as Group[], edits: new Map<Group, Edits>(), deleteBefore: 0 };
  for (const [parts, receivedAt, items, alerts, waits, unpaired] of stored) {
    const identity = identityOf(parts);
    const edits = readHits(items, receivedAt);
    const isEdited = edits.some(isRun);
    const before = table.get(identity)?.state.hits;
    // What it changes was deleted: the group has expired since, or comes whole in a later segment.
    if (isEdited && !before) continue;
    const hits = withEdits(before ?? [], edits);
    const state = { hits, alerts, waits: waits ?? undefined, unpaired: unpaired ?? undefined };
    const group = { identity, receivedAt, state };
    step.groups.push(group);
    if (isEdited) step.edits.set(group, edits);
  }
  table.apply(step);
}
