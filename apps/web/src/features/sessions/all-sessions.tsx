import { Button } from '@blueprintjs/core';
import { DesktopIcon } from '@blueprintjs/icons';
import { routes, type ListedSession } from '@guardianx/contracts';
import { keepPreviousData, useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { refetchUnder, useRoute } from '../../api/queries';
import { ConfirmButton } from '../../ui/confirm-button';
import { DataTable, type Column } from '../../ui/data-table';
import { Pager } from '../../ui/pager';
import { EmptyState } from '../../ui/states';
import { toast } from '../../ui/toast';
import { useUrlState } from '../../ui/url-state';
import { sessionColumns } from './session-columns';

const columns: Column<ListedSession>[] = [
  { header: 'User', cell: ({ email }) => <strong>{email}</strong> },
  ...sessionColumns((session) => <EndButton {...session} />),
];

export function AllSessions() {
  const url = useUrlState();
  const user_id = url.text('user_id');
  const list = useRoute(
    routes.listSessions,
    { query: { page: url.page, user_id } },
    { placeholderData: keepPreviousData, refetchInterval: 30_000 },
  );

  return (
    <section className="panel" aria-label="Sessions">
      <div className="panel-bar">
        <h2>Sessions</h2>
        <p className="muted">One that is revoked is refused within seconds.</p>
        {user_id && (
          <Button
            className="push"
            text="Show everyone's"
            onClick={() => url.filter({ user_id: undefined })}
          />
        )}
      </div>
      <DataTable
        label="Sessions"
        columns={columns}
        query={list}
        rows={list.data?.sessions}
        failure="Failed to load sessions"
        skeletonRows={3}
        empty={<EmptyState icon={<DesktopIcon />} title="This user is not signed in" />}
      />
      <Pager list={list.data} />
    </section>
  );
}

function EndButton({ id, email, ip_address }: ListedSession) {
  const end = useMutation({
    mutationFn: () => call(routes.endSession, { params: { id } }),
    async onSuccess() {
      toast.success('Session revoked');
      await refetchUnder(routes.listSessions);
    },
    onError: (error) => toast.error('Failed to revoke the session', error),
  });
  return (
    <ConfirmButton
      button={{ text: 'Revoke', intent: 'danger', 'aria-label': `Revoke a session of ${email}` }}
      title="Revoke session"
      action="Revoke"
      mutation={end}
    >
      <strong>{email}</strong> will be signed out at {ip_address}.
    </ConfirmButton>
  );
}
