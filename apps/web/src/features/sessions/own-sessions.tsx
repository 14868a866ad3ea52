import { routes, type ListedSession } from '@guardianx/contracts';
import { keepPreviousData, useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { securityFreshness, useRoute } from '../../api/queries';
import { ConfirmButton } from '../../ui/confirm-button';
import { DataTable } from '../../ui/data-table';
import { Pager } from '../../ui/pager';
import { toast } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { accountChanged } from '../security-settings/account-changed';
import { deviceName } from './device-name';
import { sessionColumns } from './session-columns';

const columns = sessionColumns((session) => <RevokeButton {...session} />);

export function OwnSessions() {
  const { page } = useUrlState();
  const list = useRoute(
    routes.listOwnSessions,
    { query: { page } },
    { ...securityFreshness, placeholderData: keepPreviousData, refetchOnMount: 'always' },
  );
  const endOthers = useMutation({
    mutationFn: () => call(routes.endOtherSessions),
    onSuccess: () => accountChanged('Other sessions revoked'),
    onError: (error) => toast.error('Failed to revoke the sessions', error),
  });

  return (
    <section className="panel" aria-label="Your sessions">
      <div className="panel-bar">
        <h2>Your sessions</h2>
        <p className="muted">If you do not know one, revoke it and change your password.</p>
        {(list.data?.total ?? 0) > 1 && (
          <ConfirmButton
            button={{
              text: 'Revoke all others',
              className: 'push',
              variant: 'solid',
              size: 'medium',
            }}
            title="Revoke all other sessions"
            action="Revoke"
            mutation={endOthers}
          >
            You will be signed out everywhere but in this browser.
          </ConfirmButton>
        )}
      </div>
      <DataTable
        label="Your sessions"
        columns={columns}
        query={list}
        rows={list.data?.sessions}
        failure="Failed to load your sessions"
        skeletonRows={2}
        empty={null}
      />
      <Pager list={list.data} />
    </section>
  );
}

function RevokeButton({ id, user_agent, ip_address }: ListedSession) {
  const end = useMutation({
    mutationFn: () => call(routes.endOwnSession, { params: { id } }),
    onSuccess: () => accountChanged('Session revoked'),
    onError: (error) => toast.error('Failed to revoke the session', error),
  });
  const name = `${deviceName(user_agent)} at ${ip_address}`;
  return (
    <ConfirmButton
      button={{ text: 'Revoke', intent: 'danger', 'aria-label': `Revoke ${name}` }}
      title="Revoke session"
      action="Revoke"
      mutation={end}
    >
      <strong>{name}</strong> will be signed out.
    </ConfirmButton>
  );
}
