import { useStore } from '../../ui/store';
import { useIntegrationList } from '../integrations/use-integration-list';
import { integrationError, integrationErrorTitle } from './last-error';

/** What fails now: a pull in this tab, or else one of a tenant's streams. */
export function useMicrosoftError(): string | undefined {
  const { integrations = [] } = useIntegrationList(['microsoft-365']);
  const streams = integrations.flatMap((it) => (it.state === 'paused' ? [] : it.streams));
  const error = useStore(integrationError) ?? streams.find(({ problem }) => problem)?.problem;
  return error ? `${integrationErrorTitle} ${error.message}` : undefined;
}
