import {
  dayMs,
  hourMs,
  readByWindows,
  type Connector,
  type Stream,
  type Sync,
} from '@guardianx/collection';
import type { SettingsOf } from '@guardianx/contracts';
import { isObject, listOf, readAlarm } from '@guardianx/parsers';
import { OutboundClient } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { AlarmStore } from '../alarms/alarm-store';
import { readEach } from '../feeds/skip-once';
import { UsmApi } from './usm-api';

const usualPlan = { backfillMs: 7 * dayMs, overlapMs: 2 * hourMs, widestMs: 7 * dayMs };
/** Alarms are asked for by when they occurred, so a later change shows only to a read that far back. */
const reviewDays = 30;
const reviewPlan = { ...usualPlan, overlapMs: reviewDays * dayMs };
const reviewEveryMs = hourMs;

const logOptions = {
  source: 'AlienVault USM Anywhere',
  sourceType: 'alienvault',
  rememberDays: reviewDays + 10,
};

function read(record: unknown) {
  if (!isObject(record)) return 'An alarm is not a JSON object';
  const alarm = readAlarm(record);
  if (typeof alarm === 'string') return alarm;
  // All the events behind an alarm can be far more than a log may hold.
  const events = listOf(record.events).slice(0, 1);
  return { alarm, identity: `usm-alarm/${alarm.alarm_id}`, record: { ...record, events } };
}

@Injectable()
export class UsmConnector implements Connector<'usm-anywhere'> {
  readonly kind = 'usm-anywhere';

  constructor(
    private readonly outbound: OutboundClient,
    private readonly alarms: AlarmStore,
  ) {}

  open(settings: SettingsOf<'usm-anywhere'>): Stream[] {
    const api = new UsmApi(this.outbound, settings);
    let reviewAt = 0;
    const sync = async (sync: Sync) => {
      const isReview = Date.now() >= reviewAt;
      await readByWindows(sync, isReview ? reviewPlan : usualPlan, async (window) => {
        for await (const page of api.alarms(window, sync.signal))
          await this.store(sync, page, window.backfill);
      });
      if (isReview) reviewAt = Date.now() + reviewEveryMs;
    };
    return [{ id: 'alarms', label: 'Alarms', check: (signal) => api.check(signal), sync }];
  }

  purge(feedId: string): Promise<void> {
    return this.alarms.removeFeed(feedId);
  }

  /** An alarm is one event. Were each change of status another, rules would count it again. */
  private async store(sync: Sync, page: unknown[], backfill: boolean): Promise<void> {
    const found = await readEach(sync, page, read);
    await this.alarms.save(
      sync.integration.id,
      found.map(({ alarm }) => alarm),
    );
    await sync.storeLogs(found, { ...logOptions, backfill });
  }
}
