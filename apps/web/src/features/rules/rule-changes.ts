import { routes } from '@guardianx/contracts';
import { refetchUnder } from '../../api/queries';
import { toast } from '../../ui/toast';

/** A change to a rule, a list or an exception can show in any of these. */
export async function refetchRules(): Promise<void> {
  const { listRules, getEngine, listNamedLists, listExceptions } = routes;
  await Promise.all([listRules, getEngine, listNamedLists, listExceptions].map(refetchUnder));
}

export const importKey = ['import rules'];

type Verb = 'create' | 'update' | 'delete';

export const doneText = (verb: Verb): string => `Correlation rule ${verb}d successfully`;
export const failureText = (verb: Verb): string => `Failed to ${verb} correlation rule`;

/** The options of a mutation that changes a rule. */
export const ruleChange = (verb: Verb) => ({
  onSuccess: () => toast.success(doneText(verb)),
  onError: (error: Error) => toast.error(failureText(verb), error),
  onSettled: refetchRules,
});
