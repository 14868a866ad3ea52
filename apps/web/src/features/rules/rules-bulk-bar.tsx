import { Button } from '@blueprintjs/core';
import { messageOf, routes, type Body } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { call } from '../../api/call';
import { formatCount, plural } from '../../ui/format';
import { toast } from '../../ui/toast';
import { refetchRules } from './rule-changes';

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
  const [progress, setProgress] = useState('');
  const change = useMutation({
    // A rule that fails, as when a colleague has deleted it, does not stop the others.
    async mutationFn(body: Switches) {
      const reasons: string[] = [];
      for (const [index, id] of ids.entries()) {
        setProgress(`Updating ${formatCount(index + 1)} of ${formatCount(ids.length)}`);
        await call(routes.switchRule, { params: { id }, body }).catch((error: unknown) =>
          reasons.push(messageOf(error)),
        );
      }
      return { updated: ids.length - reasons.length, reasons };
    },
    onSuccess({ updated, reasons }) {
      if (updated > 0) toast.success(`${plural(updated, 'rule')} updated`);
      const why = [...new Set(reasons)].join('; ');
      if (why) toast.error(`${plural(reasons.length, 'rule')} skipped`, new Error(why));
      onSelect([]);
    },
    onSettled: refetchRules,
  });

  return (
    <div className="row bulk-bar" role="group" aria-label="Selected rules">
      <strong role="status">
        {change.isPending ? progress : `${formatCount(ids.length)} selected`}
      </strong>
      <Button
        variant="minimal"
        text="Clear selection"
        disabled={change.isPending}
        onClick={() => onSelect([])}
      />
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
