import { integrationKinds, type CloudKind } from '@guardianx/contracts';
import { PageHeader } from '../../ui/layout';
import { catalogue } from '../integrations/catalogue';
import { ConnectButtons, IntegrationList } from '../integrations/integration-list';
import { useIntegrationList } from '../integrations/use-integration-list';
import { Findings } from './findings';

function CloudPage({ kind }: { kind: CloudKind }) {
  const { integrations = [] } = useIntegrationList([kind]);
  return (
    <div className="stack">
      <PageHeader title={integrationKinds[kind].label} subtitle={catalogue[kind].brings}>
        <ConnectButtons kinds={[kind]} />
      </PageHeader>
      <IntegrationList kinds={[kind]} />
      {integrations.length > 0 && <Findings kind={kind} integrations={integrations} />}
    </div>
  );
}

export const SecurityHubPage = () => <CloudPage kind="aws-security-hub" />;
export const DefenderPage = () => <CloudPage kind="defender-for-cloud" />;
