import { Button } from '@blueprintjs/core';
import { LogInIcon } from '@blueprintjs/icons';
import type { Integration } from '@guardianx/contracts';
import { useState } from 'react';
import { useCan } from '../../api/session';
import { PageHeader } from '../../ui/layout';
import { IntegrationCard } from '../integrations/integration-card';
import { ConnectButtons, IntegrationList } from '../integrations/integration-list';
import { DisconnectButton } from './disconnect-button';
import { IntegrationErrorPanel } from './integration-error';
import { OwnPull } from './own-pull';
import { SetupDialog } from './setup-dialog';
import { SignInDialog } from './sign-in-dialog';
import './microsoft-365.css';

const kinds = ['microsoft-365'] as const;

function TenantCard({ integration }: { integration: Integration }) {
  const canPull = useCan()('events:write');
  return (
    <IntegrationCard integration={integration} removal={<DisconnectButton tenant={integration} />}>
      {integration.streams.length === 0 && (
        <p className="no-streams">
          Nothing is collected unattended, since it has no client secret or certificate.
        </p>
      )}
      {canPull && <OwnPull tenant={integration} />}
    </IntegrationCard>
  );
}

export default function MicrosoftPage() {
  const canChange = useCan()('sources:write');
  const [isSigningIn, setSigningIn] = useState(false);
  return (
    <div className="stack">
      <PageHeader
        title="Microsoft 365"
        subtitle="Sign-ins, directory audits, alerts and activity from your tenants"
      >
        {canChange && (
          <Button
            icon={<LogInIcon />}
            text="Sign in as yourself"
            onClick={() => setSigningIn(true)}
          />
        )}
        <ConnectButtons kinds={kinds} />
      </PageHeader>
      <IntegrationErrorPanel />
      <IntegrationList kinds={kinds} Card={TenantCard} Dialog={SetupDialog} />
      {isSigningIn && <SignInDialog onClose={() => setSigningIn(false)} />}
    </div>
  );
}
