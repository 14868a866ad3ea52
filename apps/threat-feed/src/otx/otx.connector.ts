import type { Connector, Stream, Sync } from '@guardianx/collection';
import type { SettingsOf } from '@guardianx/contracts';
import { OutboundClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { tryEach } from '../feeds/try-each';
import { PulseStore } from '../pulses/pulse-store';
import { eventsSince, OtxApi, subscribedSince } from './otx-api';
import { PulseSync } from './pulse-sync';
import { followSubscriptions } from './subscriptions';

/** Pulses never become events: their indicators would be matched as if they were our own traffic. */
@Injectable()
export class OtxConnector implements Connector<'otx'> {
  readonly kind = 'otx';

  constructor(
    private readonly outbound: OutboundClient,
    private readonly pulses: PulseStore,
  ) {}

  open({ apiKey, historyDays }: SettingsOf<'otx'>): Stream[] {
    const { pulses } = this;
    const api = new OtxApi(this.outbound, apiKey);
    const readerOf = (sync: Sync) => new PulseSync(api, pulses, historyDays, sync);
    return [
      {
        id: 'pulses',
        label: 'Pulses',
        check: (signal) => api.check(subscribedSince(Date.now()), signal),
        async sync(sync) {
          await pulses.nameFeed(sync.integration);
          const reader = readerOf(sync);
          const steps = [() => reader.readChanged(), () => reader.readDeferred()];
          await tryEach(steps, sync.signal, (step) => step());
        },
      },
      {
        id: 'subscriptions',
        label: 'Subscription changes',
        check: (signal) => api.check(eventsSince(Date.now()), signal),
        sync: (sync) => followSubscriptions({ api, pulses, reader: readerOf(sync), sync }),
      },
    ];
  }

  purge(feedId: string): Promise<void> {
    return this.pulses.removeFeed(feedId);
  }
}
