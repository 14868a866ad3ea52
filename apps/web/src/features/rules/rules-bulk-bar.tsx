import { Button } from '@blueprintjs/core';
import { routes, type Body, type RuleFilter } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { ConfirmButton } from '../../ui/confirm-button';
import { formatCount, plural } from '../../ui/format';
import { toast } from '../../ui/toast';
import type { useSelection } from '../../ui/use-selection';
import { refetchRules } from './rule-changes';

type Switches = Body<typeof routes.switchRule>;

const modes: Record<string, Switches> = {
  Activate: { isActive: true, silent: false },
  'Make Silent': { isActive: true, silent: true },
  Deactivate: { isActive: false },
};

interface RulesBulkBarProps {
  selection: Omit<ReturnType<typeof useSelection>, 'column'>;
  /** The list's filters, and how many rules pass them. */
  filter: RuleFilter;
  total: number;
}

export function RulesBulkBar({ selection, filter, total }: RulesBulkBarProps) {
  const { ids, isAll, select, selectAll } = selection;
  const count = isAll ? total : ids.length;
  // With `total`, rules that a colleague has just added are not changed unseen.
  const choice = isAll ? { filter, total } : { ids };

  function report(done: number, verb: string, missing: string[]) {
    if (done > 0) toast.success(`${plural(done, 'rule')} ${verb}`);
    if (missing.length > 0)
      toast.error(`${plural(missing.length, 'rule')} skipped`, new Error('Deleted meanwhile'));
    select([]);
  }
  const change = useMutation({
    mutationFn: (switches: Switches) =>
      call(routes.switchRules, { body: { ...choice, ...switches } }),
    onSuccess: ({ updated, unchanged, missing }) => report(updated + unchanged, 'updated', missing),
    onError: (error) => toast.error('Failed to update rules', error),
    onSettled: refetchRules,
  });
  const remove = useMutation({
    mutationFn: () => call(routes.deleteRules, { body: choice }),
    onSuccess: ({ deleted, missing }) => report(deleted, 'deleted', missing),
    onError: (error) => toast.error('Failed to delete rules', error),
    onSettled: refetchRules,
  });
  const disabled = change.isPending || remove.isPending;

  return (
    <div className="row bulk-bar" role="group" aria-label="Selected rules">
      <strong role="status">{formatCount(count)} selected</strong>
      {!isAll && count < total && (
        <Button
          variant="minimal"
          text={`Select all ${formatCount(total)}`}
          disabled={disabled}
          onClick={selectAll}
        />
      )}
      <Button
        variant="minimal"
        text="Clear selection"
        disabled={disabled}
        onClick={() => select([])}
      />
      <div className="row push">
        {Object.entries(modes).map(([text, switches]) => (
          <Button
            key={text}
            text={text}
            disabled={disabled}
            loading={change.isPending && change.variables === switches}
            onClick={() => change.mutate(switches)}
          />
        ))}
        <ConfirmButton
          button={{
            text: 'Delete',
            intent: 'danger',
            variant: 'outlined',
            size: 'medium',
            disabled,
          }}
          title={`Delete ${plural(count, 'rule')}`}
          action="Delete"
          mutation={remove}
        >
          <strong>{plural(count, 'rule')}</strong> will be deleted for good, with all versions and
          exceptions. Alerts stay. A correlation that uses a deleted rule will stop running.
        </ConfirmButton>
      </div>
    </div>
  );
}
