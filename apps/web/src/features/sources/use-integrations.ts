import { useSummary } from '../events/use-events';
import { useSources } from './use-sources';

/** Any source that has sent an event counts as an integration. */
export function useIntegrations() {
  const sources = useSources();
  const summary = useSummary({ range: '1h' });
  return {
    hasIntegrations:
      Boolean(summary.data?.stored) || sources.data?.sources.some(({ active }) => active),
    loading: sources.isPending || summary.isPending,
    error: sources.error ?? summary.error,
    syslogPort: sources.data?.syslogPort,
  };
}
