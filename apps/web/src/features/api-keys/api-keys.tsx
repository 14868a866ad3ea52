import { Button } from '@blueprintjs/core';
import { KeyIcon, PlusIcon } from '@blueprintjs/icons';
import { routes, type ApiKey } from '@guardianx/contracts';
import { keepPreviousData, useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { refetchUnder, securityFreshness, useRoute } from '../../api/queries';
import { ConfirmButton } from '../../ui/confirm-button';
import { DataTable, type Column } from '../../ui/data-table';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { Time } from '../../ui/time';
import { toast } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { CreateKeyDialog } from './create-key-dialog';

const columns: Column<ApiKey>[] = [
  { header: 'Name', cell: ({ name }) => <strong>{name}</strong> },
  {
    header: 'Source',
    width: 160,
    labelled: true,
    cell: ({ source }) => source ?? <span className="muted">Any</span>,
  },
  { header: 'Scopes', width: 220, cell: ({ scopes }) => <code>{scopes.join(', ')}</code> },
  { header: 'Created', width: 160, cell: ({ createdAt }) => <Time value={createdAt} /> },
  { header: 'Expires', width: 160, labelled: true, cell: (key) => <Expiry {...key} /> },
  { header: 'Actions', width: 100, align: 'end', cell: (key) => <RevokeButton apiKey={key} /> },
];

export function ApiKeys() {
  const url = useUrlState();
  const [creating, setCreating] = useState(false);
  const keys = useRoute(
    routes.listApiKeys,
    { query: { page: url.page } },
    { ...securityFreshness, placeholderData: keepPreviousData },
  );

  return (
    <>
      <section className="panel">
        <div className="panel-bar">
          <h2>API keys</h2>
          <Button
            className="push"
            intent="primary"
            icon={<PlusIcon />}
            text="Create API key"
            onClick={() => setCreating(true)}
          />
        </div>
        <DataTable
          label="API keys"
          columns={columns}
          query={keys}
          rows={keys.data?.apiKeys}
          failure="Failed to load API keys"
          skeletonRows={3}
          empty={
            <EmptyState icon={<KeyIcon />} title="No API keys">
              A shipper or a script needs a key to send logs over HTTP. Give each sender its own, so
              that you can revoke one without stopping the others.
            </EmptyState>
          }
        />
        <Pager list={keys.data} />
      </section>
      {creating && <CreateKeyDialog onClose={() => setCreating(false)} />}
    </>
  );
}

function Expiry({ expiresAt }: ApiKey) {
  const [now] = useState(Date.now);
  if (!expiresAt) return <span className="muted">Never</span>;
  return Date.parse(expiresAt) < now ? (
    <span className="bad">Expired</span>
  ) : (
    <Time value={expiresAt} />
  );
}

function RevokeButton({ apiKey: { id, name } }: { apiKey: ApiKey }) {
  const revoke = useMutation({
    mutationFn: () => call(routes.revokeApiKey, { params: { id } }),
    async onSuccess() {
      toast.success('API key revoked');
      await refetchUnder(routes.listApiKeys);
    },
    onError: (error) => toast.error('Failed to revoke API key', error),
  });
  return (
    <ConfirmButton
      button={{ text: 'Revoke', intent: 'danger', 'aria-label': `Revoke ${name}` }}
      title="Revoke API key"
      action="Revoke"
      mutation={revoke}
    >
      Senders that use <strong>{name}</strong> will be refused. This cannot be undone.
    </ConfirmButton>
  );
}
