import { TrashIcon } from '@blueprintjs/icons';
import { routes, type SavedSearch } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../../api/call';
import { queryClient, under } from '../../../api/queries';
import { ConfirmButton } from '../../../ui/confirm-button';
import { toast } from '../../../ui/toast';
import { useSearchState } from '../use-search-state';

export function DeleteSaved({ saved: { id, name } }: { saved: SavedSearch }) {
  const { change } = useSearchState();
  const remove = useMutation({
    mutationFn: () => call(routes.deleteSavedSearch, { params: { id } }),
    onSuccess() {
      change({ saved: undefined }, { replace: true });
      queryClient.removeQueries({ ...under(routes.listSavedSearches), type: 'inactive' });
      toast.success(`Deleted ${name}`);
    },
    onError: (error) => toast.error('Failed to delete the search', error),
  });

  return (
    <ConfirmButton
      button={{ icon: <TrashIcon />, text: 'Delete', variant: 'solid', size: 'medium' }}
      title="Delete this saved search?"
      action="Delete"
      mutation={remove}
    >
      <strong>{name}</strong> will be deleted for everyone.
    </ConfirmButton>
  );
}
