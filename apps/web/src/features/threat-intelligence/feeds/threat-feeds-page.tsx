import type { Integration } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { PageHeader } from '../../../ui/layout';
import { IntegrationCard } from '../../integrations/integration-card';
import { ConnectButtons, IntegrationList } from '../../integrations/integration-list';
import { intelligenceUrl } from '../links';
import { Holdings } from './holdings';
import { feedKinds } from './use-feeds';

function FeedCard({ integration }: { integration: Integration }) {
  return (
    <IntegrationCard integration={integration}>
      <p className="panel-note">
        <Holdings feed={integration} />
      </p>
    </IntegrationCard>
  );
}

export default function ThreatFeedsPage() {
  return (
    <div className="stack">
      <PageHeader title="Threat Feeds" subtitle="Where indicators, pulses and alarms come from">
        <ConnectButtons kinds={feedKinds} />
      </PageHeader>
      <IntegrationList kinds={feedKinds} Card={FeedCard} />
      <p className="muted">
        For indicators in a file, <Link to={intelligenceUrl({ tab: 'lists' })}>add a list</Link>.
      </p>
    </div>
  );
}
