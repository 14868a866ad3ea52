import { Button } from '@blueprintjs/core';
import { limits, nextStatuses, routes, type RouteInput } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { formatCount, plural } from '../../ui/format';
import { toast } from '../../ui/toast';
import { refetchTriaged, type Triage } from './triage';
import { TriageControls } from './triage-controls';

interface BulkBarProps {
  ids: string[];
  /** The list's filters, and how many alerts pass them. */
  query: RouteInput<typeof routes.listAlerts>['query'];
  total: number;
  onSelect: (ids: string[]) => void;
}

export function BulkBar({ ids, query, total, onSelect }: BulkBarProps) {
  const most = Math.min(total, limits.alertsPerBulkAction);
  const selectAll = useMutation({
    mutationFn: () => call(routes.listAlerts, { query: { ...query, page: 1, pageSize: most } }),
    onSuccess: ({ alerts }) => onSelect(alerts.map(({ id }) => id)),
    onError: (error) => toast.error('Failed to load alerts', error),
  });
  const update = useMutation({
    mutationFn: (change: Triage) => call(routes.updateAlerts, { body: { ids, ...change } }),
    onSuccess({ updated, skipped }, { status }) {
      if (updated > 0) toast.success(`${plural(updated, 'alert')} updated`);
      const reasons = [...new Set(skipped.map(({ reason }) => reason))].join('; ');
      if (reasons) toast.error(`${plural(skipped.length, 'alert')} skipped`, new Error(reasons));
      // An assignee or a verdict is often followed by a status, for the same alerts.
      if (status) onSelect([]);
    },
    onError: (error) => toast.error('Failed to update alerts', error),
    onSettled: refetchTriaged,
  });

  return (
    <div className="row bulk-bar" role="group" aria-label="Selected alerts">
      <strong role="status">{formatCount(ids.length)} selected</strong>
      {ids.length < most && (
        <Button
          variant="minimal"
          text={`Select ${most < total ? 'the newest' : 'all'} ${formatCount(most)}`}
          loading={selectAll.isPending}
          onClick={() => selectAll.mutate()}
        />
      )}
      <Button variant="minimal" text="Clear selection" onClick={() => onSelect([])} />
      <div className="row push">
        <TriageControls moves={nextStatuses.new} busy={update.isPending} onChange={update.mutate} />
      </div>
    </div>
  );
}
