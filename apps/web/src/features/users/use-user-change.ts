import { routes } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { refetchUnder } from '../../api/queries';
import { toast } from '../../ui/toast';

/** A change to an account, with what to say when it is done and when it has failed. */
export function useUserChange<Input = void>(
  change: (input: Input) => Promise<unknown>,
  done: string,
  failed: string,
) {
  return useMutation({
    mutationFn: change,
    async onSuccess() {
      await refetchUnder(routes.listUsers);
      toast.success(done);
    },
    onError: (error) => toast.error(failed, error),
  });
}
