import { Button } from '@blueprintjs/core';
import type { Integration } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { call } from '../../api/call';
import { ConfirmButton } from '../../ui/confirm-button';
import { toast } from '../../ui/toast';
import { toastFailure } from './problems';
import { refetchIntegrations, routesOf } from './use-integration-list';

function useAction(verb: string, success: string, act: () => Promise<unknown>) {
  return useMutation({
    mutationFn: act,
    onSuccess: () => toast.success(success),
    onError: (error) => toastFailure(`Failed to ${verb}`, error),
    onSettled: refetchIntegrations,
  });
}

interface ActionsProps {
  integration: Integration;
  onEdit: () => void;
  /** In place of the Delete button. */
  removal?: ReactNode;
}

export function IntegrationActions({ integration, onEdit, removal }: ActionsProps) {
  const { id, kind, name, state } = integration;
  const [routes, params, isPaused] = [routesOf(kind), { id }, state === 'paused'];
  const small = (text: string) =>
    ({ text, 'aria-label': `${text} ${name}`, variant: 'minimal', size: 'small' }) as const;

  const sync = useAction('sync', `${name} is syncing`, () => call(routes.sync, { params }));
  const toggle = useAction(
    isPaused ? 'resume' : 'pause',
    `${name} ${isPaused ? 'resumed' : 'paused'}`,
    () => call(routes.update, { params, body: { active: isPaused } }),
  );
  const remove = useAction('delete', `${name} deleted`, () => call(routes.remove, { params }));

  return (
    <>
      {!isPaused && integration.streams.length > 0 && (
        <Button {...small('Sync now')} loading={sync.isPending} onClick={() => sync.mutate()} />
      )}
      <Button {...small('Edit')} onClick={onEdit} />
      <Button
        {...small(isPaused ? 'Resume' : 'Pause')}
        loading={toggle.isPending}
        onClick={() => toggle.mutate()}
      />
      {removal ?? (
        <ConfirmButton
          button={{ ...small('Delete'), intent: 'danger' }}
          title="Delete integration"
          action="Delete"
          mutation={remove}
        >
          <strong>{name}</strong> will be deleted for good, with its secrets and any findings or
          indicators that it has brought. Its events stay.
        </ConfirmButton>
      )}
    </>
  );
}
