import { Facts } from '../../ui/layout';
import { useSummary } from '../events/use-events';
import { useSources } from '../sources/use-sources';
import { StreamBadge } from '../stream/stream-controls';

export function DebugCard() {
  const sources = useSources();
  const summary = useSummary({ range: '1h' });
  const error = sources.error ?? summary.error;
  const loading = sources.isPending || summary.isPending;
  // Any source that has sent an event counts as an integration.
  const hasIntegrations =
    Boolean(summary.data?.stored) || sources.data?.sources.some(({ active }) => active);

  return (
    <section className="panel debug-card" aria-label="Debug Information">
      <div className="panel-bar">
        <h2>Debug Information</h2>
      </div>
      <Facts
        entries={[
          ['Data source', error ? `Error: ${error.message}` : `The API at ${location.origin}`],
          ['Has integrations', hasIntegrations ? 'Yes' : 'No'],
          ['Loading state', loading ? 'Loading' : 'Loaded'],
          ['Live updates', <StreamBadge />],
          ['Built-in syslog port', sources.data?.syslogPort],
        ]}
      />
    </section>
  );
}
