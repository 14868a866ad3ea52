import { Button } from '@blueprintjs/core';
import { RefreshIcon } from '@blueprintjs/icons';
import { useMutation } from '@tanstack/react-query';
import { queryClient } from '../api/queries';
import { toast } from './toast';

/** Fetches everything on the page again. `failure` is the toast for when that fails. */
export function RefreshButton({ text = 'Refresh', failure }: { text?: string; failure: string }) {
  const refresh = useMutation({
    mutationFn: () => queryClient.invalidateQueries({}, { throwOnError: true }),
    onError: (error) => toast.error(failure, error),
  });
  return (
    <Button
      icon={<RefreshIcon />}
      text={text}
      loading={refresh.isPending}
      onClick={() => refresh.mutate()}
    />
  );
}
