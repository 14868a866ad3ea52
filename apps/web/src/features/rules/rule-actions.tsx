import { Button, Switch } from '@blueprintjs/core';
import { EditIcon, TrashIcon } from '@blueprintjs/icons';
import { routes, type Body, type Rule } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { ConfirmButton } from '../../ui/confirm-button';
import { useUrlState } from '../../ui/url-state';
import { ruleChange } from './rule-changes';

export const useRuleSwitch = (id: string) =>
  useMutation({
    mutationFn: (body: Body<typeof routes.switchRule>) =>
      call(routes.switchRule, { params: { id }, body }),
    ...ruleChange('update'),
  });

export function RuleActions({ rule: { id, name, isActive, insight } }: { rule: Rule }) {
  const url = useUrlState();
  const change = useRuleSwitch(id);
  const remove = useMutation({
    mutationFn: () => call(routes.deleteRule, { params: { id } }),
    ...ruleChange('delete'),
  });

  return (
    <div className="row rule-actions">
      <Switch
        aria-label={`${isActive ? 'Deactivate' : 'Activate'} ${name}`}
        checked={isActive}
        onChange={() => change.mutate({ isActive: !isActive })}
      />
      <Button
        variant="minimal"
        size="small"
        icon={<EditIcon size={14} />}
        aria-label={`Edit ${name}`}
        onClick={() => url.set({ edit: id })}
      />
      <ConfirmButton
        button={{ icon: <TrashIcon size={14} />, 'aria-label': `Delete ${name}` }}
        title="Delete rule"
        action="Delete"
        mutation={remove}
      >
        <strong>{name}</strong> will be deleted for good. Its alerts stay.
        {insight.feeds.length > 0 && ' The correlations that use it will stop running.'}
      </ConfirmButton>
    </div>
  );
}
