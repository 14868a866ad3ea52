import { Button } from '@blueprintjs/core';
import { tenantCredentialsSchema, type Integration } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { lazy, Suspense } from 'react';
import { When } from '../integrations/state-tag';
import { integrationError } from './last-error';
import { keepLocalConfig, localConfig } from './local-config';
import { callProxy } from './proxy';
import { ingestLogs, reportPullFailure } from './pulls';
import { useSignIn } from './sign-in/use-sign-in';

// It brings the parsers with it.
const AuditTable = lazy(() => import('./audit-table'));

/** Reads or ingests a tenant's directory audits, as the person who is looking. */
export function OwnPull({ tenant: { id, name, settings } }: { tenant: Integration }) {
  const app = tenantCredentialsSchema.strip().parse(settings);
  const { tenantId, clientId } = app;
  const { tokenFor, waiting } = useSignIn();
  const outcomes = {
    onError: reportPullFailure,
    onSuccess() {
      const state = {
        lastSyncTime: new Date().toISOString(),
        isConfigured: true,
        isConnected: true,
      };
      keepLocalConfig({ tenantId, tenantName: name, clientId, ...state });
      integrationError.set(undefined);
    },
  };
  const read = useMutation({
    mutationFn: async () =>
      callProxy('getAuditLogs', { id, accessToken: await tokenFor(app), top: 50 }),
    ...outcomes,
  });
  const ingest = useMutation({
    mutationFn: async () => ingestLogs(id, await tokenFor(app)),
    ...outcomes,
  });
  const local = localConfig();

  return (
    <section className="stack own-pull" aria-label={`Pull from ${name} as yourself`}>
      <div className="row">
        <p className="muted">
          Pull the last 7 days of directory audits with your own Microsoft account.
          {local?.tenantId === tenantId && (
            <>
              {' '}
              Last pulled <When time={local.lastSyncTime} />.
            </>
          )}
        </p>
        <div className="row push">
          <Button
            size="small"
            text="Fetch logs"
            loading={read.isPending}
            disabled={ingest.isPending}
            onClick={() => read.mutate()}
          />
          <Button
            size="small"
            text="Ingest logs"
            loading={ingest.isPending}
            disabled={read.isPending}
            onClick={() => ingest.mutate()}
          />
        </div>
      </div>
      {waiting}
      <Suspense>
        {read.data && <AuditTable records={read.data.value} at={read.submittedAt} />}
      </Suspense>
    </section>
  );
}
