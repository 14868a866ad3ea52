import { judgeAbsence } from './absence';
import { byTime, findWindows } from './completions';
import type { WindowLogic } from './logic';
import { raiseAlerts } from './raise-alerts';
import { judgeStages } from './stages';
import {
  evidenceLimit,
  unsettled,
  type GroupState,
  type Hit,
  type Judgement,
  type Moment,
} from './state';
import { judgeTravel } from './travel';
import { withoutTwins } from './twins';

/** Evidence is the bulk of the state. An alert is likeliest to want the newest of each kind. */
function thinEvidence(hits: Hit[], kindOf: (hit: Hit) => number | string): Hit[] {
  if (hits.length <= evidenceLimit) return hits;
  const kept = new Map<number | string, number>();
  const thinned = [...hits];
  for (let at = hits.length - 1; at >= 0; at--) {
    const hit = hits[at];
    if (hit?.evidence === undefined) continue;
    const kind = kindOf(hit);
    const newer = kept.get(kind) ?? 0;
    kept.set(kind, newer + 1);
    if (newer >= evidenceLimit) thinned[at] = { ...hit, evidence: undefined };
  }
  return thinned;
}

function withJudgement(
  state: GroupState,
  { fired, kept, waits }: Judgement,
  { quietMs, windowMs }: WindowLogic,
): GroupState {
  const windows = new Map<number, number>();
  for (const [{ time }, triggered] of fired)
    windows.set(time, Math.min(triggered, windows.get(time) ?? Infinity));
  const { alerts } = raiseAlerts(state.alerts, [...fired.keys()].sort(byTime), windows, quietMs);
  // Several windows may be waiting, and each may become an alert.
  const hits = thinEvidence(kept, ({ steps, time }) => `${steps}/${Math.floor(time / windowMs)}`);
  return waits.length > 0 ? { hits, alerts, waits } : { hits, alerts };
}

/** Hits over a window before the earliest arrival share no window with any, and stay as they were judged. */
function withRolling(state: GroupState, arrivals: Hit[], logic: WindowLogic): GroupState {
  const earliest = arrivals.reduce((least, { time }) => Math.min(least, time), Infinity);
  const settled = 1 + state.hits.findLastIndex(({ time }) => time < earliest - logic.windowMs);
  const timeline = [...state.hits.slice(settled), ...arrivals].sort(byTime);
  const windows = findWindows(timeline, logic);
  const { hits, alerts } = raiseAlerts(state.alerts, timeline, windows, logic.quietMs);
  const all = state.hits.slice(0, settled).concat(hits);
  return { hits: thinEvidence(all, ({ steps }) => steps), alerts };
}

function withHits(
  state: GroupState,
  arrivals: Hit[],
  logic: WindowLogic,
  moment: Moment,
): GroupState {
  const { stage, absence, travel, windowMs } = logic;
  const timeline = () => [...state.hits, ...arrivals].sort(byTime);
  if (stage) return withJudgement(state, judgeStages(timeline(), stage, moment), logic);
  if (travel) return withJudgement(state, judgeTravel(timeline(), travel, logic), logic);
  if (absence)
    return withJudgement(state, judgeAbsence(timeline(), absence, windowMs, moment), logic);
  return withRolling(state, arrivals, logic);
}

/**
 * Adds hits, in any order, to a group, in one pass over its timeline. It changes nothing that it is
 * given, so a caller whose transaction fails can simply try again.
 */
export function advanceGroup(
  state: GroupState,
  arrivals: Hit[],
  logic: WindowLogic,
  moment = unsettled,
): GroupState {
  const { hits, unpaired } = withoutTwins(state.unpaired, arrivals);
  const advanced = withHits(state, hits, logic, moment);
  return unpaired.length > 0 ? { ...advanced, unpaired } : advanced;
}
