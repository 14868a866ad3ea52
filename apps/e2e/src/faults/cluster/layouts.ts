/** The name of each process, and what it is given to `guardianx serve`. */
export type Layout = Record<string, string[]>;

/** Every service and every role in a process of its own. */
export const apart = {
  gateway: ['gateway'],
  intake: ['ingestion:intake'],
  normalise: ['ingestion:normalise'],
  store: ['ingestion:store'],
  search: ['ingestion:search'],
  match: ['correlation:match'],
  evaluate: ['correlation:evaluate'],
  correlation: ['correlation:api'],
  measure: ['anomaly:measure'],
  score: ['anomaly:score'],
  anomaly: ['anomaly:api'],
  response: ['response'],
  auth: ['auth'],
  audit: ['audit'],
  physical: ['physical'],
  'threat-feed': ['threat-feed'],
  'o365-connector': ['o365-connector'],
} satisfies Layout;

const storage = [...apart.normalise, ...apart.store];
const detection = [...apart.match, ...apart.evaluate, ...apart.measure, ...apart.score];

/** The three processes of `guardianx up`. */
export const together: Layout = {
  api: Object.values(apart)
    .flat()
    .filter((role) => !storage.includes(role) && !detection.includes(role)),
  storage,
  detection,
};
