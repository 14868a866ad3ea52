import { routes } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { useRoute } from '../../api/queries';
import { toast } from '../../ui/toast';
import type { PreviewRequest } from '../events/use-preview';

interface Submission {
  source: string;
  request: PreviewRequest;
}

const hour = 3_600_000;

/** Sends the log, and answers the search that finds its event. */
async function submit({ source, request }: Submission) {
  const { format, logs } = request;
  // The event is filed under the log's own time, which may be long ago.
  const { events } = await call(routes.previewEvents, { body: request });
  const time = Date.parse(events[0]?.timestamp ?? '');
  const body = { type: 'log', log: logs[0], source, format, test: true } as const;
  const { id, rejected } = await call(routes.ingest, { body });
  if (id === undefined) throw new Error(rejected[0]?.reason);
  const around = (offset: number) => new Date(time + offset).toISOString();
  return { source, q: `id:"${id}"`, from: around(-hour), to: around(hour) };
}

/** The submission of a test log, and its event once that has come through the pipeline. */
export function useTestLog() {
  const submission = useMutation({
    mutationFn: submit,
    onSuccess: () => toast.success('Test log submitted successfully'),
    onError: ({ message }) => toast.error(`Failed to submit test log: ${message}`),
  });
  const found = useRoute(
    routes.listEvents,
    { query: submission.data },
    {
      enabled: ({ state }) => submission.isSuccess && !state.data?.total,
      refetchInterval: ({ state }) => (state.dataUpdateCount < 20 ? 500 : 5000),
    },
  );
  return { submission, stored: submission.isSuccess ? found.data?.logs[0] : undefined };
}
