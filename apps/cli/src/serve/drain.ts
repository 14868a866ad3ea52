import { pause } from '@guardianx/messaging';
import type { Config, RunningService } from '@guardianx/platform';

/** The rest of the time is for syslog's queues and for closing down. */
const shareOfRequests = 0.6;

/** Readiness has begun to fail. This lets the load balancer notice, and then finishes all work. */
export async function drain(
  running: RunningService[],
  { delayMs, withinMs }: Config['drain'],
): Promise<void> {
  await pause(delayMs);
  const cutOff = AbortSignal.timeout(Math.round(withinMs * shareOfRequests));
  const finishRequests = async () => {
    // The gateway first: its requests may need a service in this very process.
    for (const isGateway of [true, false]) {
      const tier = running.filter(({ name }) => (name === 'gateway') === isGateway);
      await Promise.all(tier.map((service) => service.finishRequests(cutOff)));
    }
  };
  await Promise.all([finishRequests(), ...running.map((service) => service.finishDeliveries())]);
  await Promise.all(running.map((service) => service.close()));
}
