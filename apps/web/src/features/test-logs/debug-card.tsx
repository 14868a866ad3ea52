import { Facts } from '../../ui/layout';
import { useIntegrations } from '../sources/use-integrations';
import { StreamBadge } from '../stream/stream-controls';

export function DebugCard() {
  const { hasIntegrations, loading, error, syslogPort } = useIntegrations();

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
          ['Built-in syslog port', syslogPort],
        ]}
      />
    </section>
  );
}
