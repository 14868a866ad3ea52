import { topics, type Topic } from './topics';

/** Every consumer group that has a place to keep. Health, metrics and backups go by it. */
export const stages: Record<string, Topic> = {
  normalise: topics.rawLogs,
  store: topics.events,
  match: topics.events,
  evaluate: topics.matches,
  measure: topics.events,
  physical: topics.physicalEvents,
  presence: topics.physicalEvents,
  incidents: topics.findings,
  notify: topics.incidents,
  playbooks: topics.incidents,
  investigate: topics.incidents,
  'dead-letters': topics.deadLetters,
  audit: topics.auditEntries,
};
