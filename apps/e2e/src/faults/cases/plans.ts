import type { ClusterPlan } from '../cluster/cluster';
import { apart, together } from '../cluster/layouts';

/** In events. Far below the default, so that an overload reaches it in seconds. */
export const backlogLimit = 100_000;

export const oneBroker: ClusterPlan = {
  layout: apart,
  brokers: 1,
  settings: { GUARDIANX_BACKLOG_LIMIT: String(backlogLimit) },
};

export const threeBrokers: ClusterPlan = { layout: together, brokers: 3 };
