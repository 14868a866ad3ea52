import { Facts } from '../../ui/layout';
import { useMicrosoftError } from '../microsoft-365/use-microsoft-error';
import { useIntegrations } from '../sources/use-integrations';
import { StreamBadge } from '../stream/stream-controls';

export function DebugCard() {
  const { hasIntegrations, loading, error, syslogPort } = useIntegrations();
  const microsoftError = useMicrosoftError();
  const failure = error?.message ?? microsoftError;

  return (
    <section className="panel debug-card" aria-label="Debug Information">
      <div className="panel-bar">
        <h2>Debug Information</h2>
      </div>
      <Facts
        entries={[
          ['Data source', failure ? `Error: ${failure}` : `The API at ${location.origin}`],
          ['Has integrations', hasIntegrations ? 'Yes' : 'No'],
          ['Loading state', loading ? 'Loading' : 'Loaded'],
          ['Live updates', <StreamBadge />],
          ['Built-in syslog port', syslogPort],
        ]}
      />
    </section>
  );
}
