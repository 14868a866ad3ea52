import { fixedWindowOf, isWaiting, reachOf, type WindowLogic } from './logic';
import type { GroupState, Hit, Moment, OpenAlert } from './state';

const hourMs = 3600 * 1000;
const latenessMs = 2 * hourMs;
/** An absence is judged only when its source speaks again. */
const silenceMs = 24 * hourMs;
const alertLimit = 500;

/** How long after its receipt a hit is remembered. Event time plays no part: old files must work. */
export const lifetimeMs = (logic: WindowLogic): number =>
  Math.max(reachOf(logic) + (logic.absence ? silenceMs : latenessMs), logic.quietMs);

/** In a backlog, receipts run ahead of what is judged. Hits that wait must not expire meanwhile. */
export const expiryClock = (logic: WindowLogic, receipt: number, judged: Moment): number =>
  isWaiting(logic) ? Math.min(receipt, judged.receivedUpTo) : receipt;

/** Forgets alerts, with the hits that they counted. Further hits then start from nothing. */
export function forgetAlerts(state: GroupState, isOver: (alert: OpenAlert) => boolean): GroupState {
  if (!state.alerts.some(isOver)) return state;
  const alerts = state.alerts.filter((alert) => !isOver(alert));
  let index = 0;
  const hits = state.hits.filter((hit) => {
    if (!hit.counted) return true;
    while ((alerts[index]?.last ?? Infinity) < hit.time) index++;
    return (alerts[index]?.first ?? Infinity) <= hit.time;
  });
  return { ...state, hits, alerts };
}

/** A fixed window goes whole or stays whole, since a part of it could pass for a quiet one. */
function windowNumbers(logic: WindowLogic): ((hit: Hit) => number) | undefined {
  const windowMs = fixedWindowOf(logic);
  return windowMs === 0 ? undefined : ({ time }) => Math.floor(time / windowMs);
}

export function expireGroup(state: GroupState, logic: WindowLogic, now: number): GroupState {
  const oldest = now - lifetimeMs(logic);
  const { hits, alerts } = forgetAlerts(state, (alert) => alert.receivedAt < oldest);
  const isFresh = (hit: Hit) => hit.receivedAt >= oldest;
  if (hits.every(isFresh)) return { ...state, hits, alerts };
  const fresh = hits.filter(isFresh);
  const numberOf = windowNumbers(logic);
  if (!numberOf) return { ...state, hits: fresh, alerts };
  const live = new Set(fresh.map(numberOf));
  return { ...state, hits: hits.filter((hit) => live.has(numberOf(hit))), alerts };
}

/** The state once its alerts are saved. */
export function settleGroup(state: GroupState): GroupState {
  return {
    ...state,
    alerts: state.alerts.map((alert) => ({ ...alert, evidence: [], stage: 'saved' })),
  };
}

/** Keeps the newest of each kind of hit, so that a flood of one step or value cannot push out another. */
function newestOfEachKind(hits: Hit[], limit: number, byValue: boolean): Hit[] {
  const seen = new Map<number | string, number>();
  const newestFirst = hits.toReversed();
  const ranks = newestFirst.map((hit) => {
    const kind = byValue ? String(hit.values) : hit.steps;
    const rank = seen.get(kind) ?? 0;
    seen.set(kind, rank + 1);
    return rank;
  });
  // The limit falls within one rank, of which the newest get the room that is left.
  const sorted = Int32Array.from(ranks).sort();
  const lastRank = sorted[limit] ?? Infinity;
  let room = limit - sorted.indexOf(lastRank);
  return newestFirst
    .filter((_hit, at) => Number(ranks[at]) < lastRank || (ranks[at] === lastRank && room-- > 0))
    .reverse();
}

function newestWindows(hits: Hit[], limit: number, numberOf: (hit: Hit) => number): Hit[] {
  const [broken] = hits.slice(-limit - 1).map(numberOf);
  const whole = hits.slice(-limit).filter((hit) => numberOf(hit) !== broken);
  return whole.length > 0 ? whole : hits.slice(-limit);
}

/** Bounds a group. `dropped` counts what was lost that could have changed a result. */
export function capGroup(
  state: GroupState,
  logic: WindowLogic,
): { state: GroupState; dropped: number } {
  const surplusAlerts = new Set(state.alerts.slice(0, -alertLimit));
  const trimmed = forgetAlerts(state, (alert) => surplusAlerts.has(alert));
  const limit = logic.hitLimit ?? Math.max(2000, 2 * logic.threshold);
  if (trimmed.hits.length <= limit) return { state: trimmed, dropped: surplusAlerts.size };

  const uncounted = (hits: Hit[]) => hits.filter((hit) => !hit.counted);
  const numberOf = windowNumbers(logic);
  // Travel, and the stages of a chain, look at counted hits again.
  const wanted = (logic.stage ?? logic.travel) ? trimmed.hits : uncounted(trimmed.hits);
  const hits = numberOf
    ? newestWindows(wanted, limit, numberOf)
    : newestOfEachKind(wanted, limit, logic.kind === 'distinct');
  return {
    state: { ...trimmed, hits },
    dropped: surplusAlerts.size + uncounted(wanted).length - uncounted(hits).length,
  };
}
