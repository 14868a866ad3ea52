import { Switch } from '@blueprintjs/core';
import { TrashIcon } from '@blueprintjs/icons';
import { routes, type Rule } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { refetchUnder } from '../../api/queries';
import { ConfirmButton } from '../../ui/confirm-button';
import { toast } from '../../ui/toast';

const outcome = (verb: 'update' | 'delete') => ({
  onSuccess: () => toast.success(`Correlation rule ${verb}d successfully`),
  onError: (error: Error) => toast.error(`Failed to ${verb} correlation rule`, error),
  onSettled: () => refetchUnder(routes.listRules),
});

export function RuleActions({ rule: { id, name, isActive } }: { rule: Rule }) {
  const toggle = useMutation({
    mutationFn: () => call(routes.switchRule, { params: { id }, body: { isActive: !isActive } }),
    ...outcome('update'),
  });
  const remove = useMutation({
    mutationFn: () => call(routes.deleteRule, { params: { id } }),
    ...outcome('delete'),
  });

  return (
    <div className="row rule-actions">
      <Switch
        aria-label={`${isActive ? 'Deactivate' : 'Activate'} ${name}`}
        checked={isActive}
        onChange={() => toggle.mutate()}
      />
      <ConfirmButton
        button={{ icon: <TrashIcon size={14} />, 'aria-label': `Delete ${name}` }}
        title="Delete rule"
        action="Delete"
        mutation={remove}
      >
        <strong>{name}</strong> will be deleted for good. Its alerts stay.
      </ConfirmButton>
    </div>
  );
}
