/** What the evaluator needs to know of a rule. All times are milliseconds. */
export interface WindowLogic {
  /** Enough hits; every step in any order; or every step, each later than the one before. */
  kind: 'count' | 'all' | 'sequence';
  steps: number;
  /** One bit for each step that may share its time with the one before. */
  sameTimeSteps: number;
  threshold: number;
  windowMs: number;
  quietMs: number;
}

/** One event that matched one rule. */
export interface Hit {
  time: number;
  receivedAt: number;
  /** How many occurrences the event stands for. */
  count: number;
  /** One bit for each step that it satisfies. */
  steps: number;
  source: string;
  /** The event, or a reference to it, while there is a chance that an alert will want it. */
  evidence?: string | undefined;
  /** It is part of an alert already, and is kept only to judge late hits just before that alert. */
  counted?: true;
}

/** An alert that later hits may still join. */
export interface OpenAlert {
  id: string;
  first: number;
  last: number;
  /** When the rule was first satisfied. */
  triggered: number;
  receivedAt: number;
  count: number;
  sources: string[];
  /** Evidence that is not saved yet, how much there is in all, and the steps that it shows. */
  evidence: string[];
  evidenceCount: number;
  evidenceSteps: number;
  /** Nobody has seen a `new` alert, so it can still be folded into its neighbour. */
  stage: 'new' | 'changed' | 'saved';
}

/** All that is remembered about one rule and group. Both lists are in event-time order. */
export interface GroupState {
  hits: Hit[];
  alerts: OpenAlert[];
}

export const emptyGroup: GroupState = { hits: [], alerts: [] };

/** An alert copies this many events, and past that only its trigger and the first of a further step. */
export const evidenceLimit = 20;
