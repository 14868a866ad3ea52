import { Server, type CustomTransportStrategy } from '@nestjs/microservices';
import { isObservable, lastValueFrom } from 'rxjs';
import type { ActiveSubscription, Bus } from '../bus';
import type { Subscription } from '../subscription';

/** Feeds `@Consume` methods. Nest's own Kafka transport can deliver only one record at a time. */
export class BatchTransport extends Server implements CustomTransportStrategy {
  override readonly propagatesEventHandlerErrors = true;
  private readonly active: ActiveSubscription[] = [];

  constructor(private readonly bus: Bus) {
    super();
  }

  async listen(onListening: () => void): Promise<void> {
    const mustBeInPlace: Promise<void>[] = [];
    for (const handler of this.messageHandlers.values()) {
      const { subscription } = handler.extras as { subscription: Subscription<unknown> };
      const active = this.bus.subscribe(subscription, async (delivery) => {
        // A handler's error comes back as an observable that fails.
        const result: unknown = await handler(delivery);
        if (isObservable(result)) await lastValueFrom(result, { defaultValue: undefined });
      });
      this.active.push(active);
      if (subscription.everyReplica === 'from-now') mustBeInPlace.push(active.positioned);
    }
    await Promise.all(mustBeInPlace);
    onListening();
  }

  async close(): Promise<void> {
    await Promise.all(this.active.splice(0).map((active) => active.stop()));
  }

  on(): never {
    throw new Error('The batch transport emits no events');
  }

  unwrap(): never {
    throw new Error('The Kafka client stays inside the messaging library');
  }
}
