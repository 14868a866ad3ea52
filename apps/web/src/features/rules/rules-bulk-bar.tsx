import { Button } from '@blueprintjs/core';
import { routes, type Body } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { formatCount, plural } from '../../ui/format';
import { toast } from '../../ui/toast';
import { failureText, refetchRules } from './rule-changes';

type Switches = Body<typeof routes.switchRule>;

const modes: Record<string, Switches> = {
  Activate: { isActive: true, silent: false },
  'Make Silent': { isActive: true, silent: true },
  Deactivate: { isActive: false },
};

interface RulesBulkBarProps {
  ids: string[];
  onSelect: (ids: string[]) => void;
}

export function RulesBulkBar({ ids, onSelect }: RulesBulkBarProps) {
  const change = useMutation({
    async mutationFn(body: Switches) {
      for (const id of ids) await call(routes.switchRule, { params: { id }, body });
      return ids.length;
    },
    onSuccess(count) {
      toast.success(`${plural(count, 'rule')} updated`);
      onSelect([]);
    },
    onError: (error) => toast.error(failureText('update'), error),
    onSettled: refetchRules,
  });

  return (
    <div className="row bulk-bar" role="group" aria-label="Selected rules">
      <strong role="status">{formatCount(ids.length)} selected</strong>
      <Button variant="minimal" text="Clear selection" onClick={() => onSelect([])} />
      <div className="row push">
        {Object.entries(modes).map(([text, switches]) => (
          <Button
            key={text}
            text={text}
            disabled={change.isPending}
            loading={change.isPending && change.variables === switches}
            onClick={() => change.mutate(switches)}
          />
        ))}
      </div>
    </div>
  );
}
