export const sourcesUrl = '/log-ingestion?section=sources';

/** The Monitor tab, at the events that pass these filters. */
export const eventsUrl = (filters: Record<string, string>): string =>
  `/log-ingestion?${new URLSearchParams(filters).toString()}`;
