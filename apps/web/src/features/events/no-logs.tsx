import { SearchIcon } from '@blueprintjs/icons';
import type { ReactNode } from 'react';
import { RefreshButton } from '../../ui/refresh-button';
import { EmptyState } from '../../ui/states';
import type { View } from './use-dashboard-state';

/** `children` are further buttons that lead to events. */
export function NoLogs({ view, children }: { view: View; children?: ReactNode }) {
  return (
    <EmptyState
      icon={<SearchIcon />}
      title="No logs found"
      actions={
        <>
          {children}
          <RefreshButton text="Refresh Logs" failure="Failed to refresh logs" />
        </>
      }
    >
      {view === 'all'
        ? 'No security logs were found from your connected sources.'
        : `No ${view} logs match your current criteria.`}
    </EmptyState>
  );
}
