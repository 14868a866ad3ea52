import { Button } from '@blueprintjs/core';
import { LabTestIcon, PlayIcon } from '@blueprintjs/icons';
import { routes } from '@guardianx/contracts';
import { useMutation } from '@tanstack/react-query';
import { call } from '../../api/call';
import { queryClient, useRoute } from '../../api/queries';
import { useCan } from '../../api/session';
import { toast } from '../../ui/toast';

const actions = {
  start: () => call(routes.setDemo, { body: { running: true } }),
  stop: () => call(routes.setDemo, { body: { running: false } }),
  remove: () => call(routes.removeDemo),
};

/** The props of a button that does one thing to the demo. */
function useDemoAction(name: keyof typeof actions) {
  const { mutate, isPending } = useMutation({
    mutationFn: actions[name],
    async onSuccess() {
      if (name === 'remove') toast.success('Demo data removed');
      await queryClient.invalidateQueries();
    },
    onError: (error) => toast.error(`Failed to ${name} the demo`, error),
  });
  return { loading: isPending, onClick: () => mutate() };
}

export function StartDemoButton() {
  const start = useDemoAction('start');
  return <Button {...start} intent="primary" icon={<PlayIcon />} text="Start the demo" />;
}

export function DemoBanner() {
  const { data: demo } = useRoute(routes.getDemo, {}, { refetchInterval: 15_000 });
  const canChange = useCan()('demo:write');
  const toggle = useDemoAction(demo?.running ? 'stop' : 'start');
  const remove = useDemoAction('remove');
  if (!demo?.running && !demo?.hasData) return null;

  return (
    <section className="notice notice-demo" aria-label="Demo">
      <LabTestIcon />
      <p>
        <strong>{demo.running ? 'The demo is running.' : 'The demo is stopped.'}</strong> Events and
        alerts labelled Demo are made up.
      </p>
      {canChange && (
        <div className="row">
          <Button {...toggle} size="small" text={demo.running ? 'Stop demo' : 'Resume demo'} />
          <Button {...remove} size="small" text="Remove demo data" />
        </div>
      )}
    </section>
  );
}
