import type { GroupState, Hit, OpenAlert, WindowLogic } from './state';

const latenessMs = 2 * 3600 * 1000;
const hitLimit = 2000;
const alertLimit = 500;

/** How long after its receipt a hit is remembered. Event time plays no part: old files must work. */
export const lifetimeMs = ({ windowMs, quietMs }: WindowLogic): number =>
  Math.max(windowMs + latenessMs, quietMs);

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
  return { hits, alerts };
}

export function expireGroup(state: GroupState, logic: WindowLogic, now: number): GroupState {
  const oldest = now - lifetimeMs(logic);
  const { hits, alerts } = forgetAlerts(state, (alert) => alert.receivedAt < oldest);
  return { hits: hits.filter((hit) => hit.receivedAt >= oldest), alerts };
}

/** The state once its alerts are saved. */
export function settleGroup({ hits, alerts }: GroupState): GroupState {
  return { hits, alerts: alerts.map((alert) => ({ ...alert, evidence: [], stage: 'saved' })) };
}

/** Keeps the newest of each kind of hit, so that a flood of one step cannot push out another. */
function newestOfEachKind(hits: Hit[], limit: number): Hit[] {
  const seen = new Map<number, number>();
  const ranked = hits.toReversed().map((hit) => {
    const rank = seen.get(hit.steps) ?? 0;
    seen.set(hit.steps, rank + 1);
    return { hit, rank };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, limit)
    .map(({ hit }) => hit)
    .sort((a, b) => a.time - b.time);
}

/** Bounds a group. `dropped` counts what was lost that could have changed a result. */
export function capGroup(
  state: GroupState,
  logic: WindowLogic,
): { state: GroupState; dropped: number } {
  const surplusAlerts = new Set(state.alerts.slice(0, -alertLimit));
  const { hits, alerts } = forgetAlerts(state, (alert) => surplusAlerts.has(alert));
  const limit = Math.max(hitLimit, 2 * logic.threshold);
  if (hits.length <= limit) return { state: { hits, alerts }, dropped: surplusAlerts.size };

  const waiting = hits.filter((hit) => !hit.counted);
  return {
    state: { hits: newestOfEachKind(waiting, limit), alerts },
    dropped: surplusAlerts.size + Math.max(0, waiting.length - limit),
  };
}
