import { demoRemovedAt } from '@guardianx/platform';
import { Injectable } from '@nestjs/common';
import { Db } from 'mongodb';
import { EngineStore, type EngineState } from '../engine/engine-store';
import { SettingStore, type SettingRecord } from '../settings/setting-store';

/** What the API has asked of the scorers. */
export interface Orders extends EngineState {
  enabled: SettingRecord[];
  demoRun: number;
}

export const ordersLastMs = 1000;

/** Every setting's run looks here once a second, and they share one read. */
@Injectable()
export class OrderBook {
  private latest: { readAt: number; orders: Promise<Orders> } | undefined;

  constructor(
    private readonly db: Db,
    private readonly engine: EngineStore,
    private readonly settings: SettingStore,
  ) {}

  read(): Promise<Orders> {
    const now = performance.now();
    if (!this.latest || now - this.latest.readAt >= ordersLastMs / 2)
      this.latest = { readAt: now, orders: this.fetch() };
    return this.latest.orders;
  }

  /** The engine first, so that a request for a detection meets every change made before it. */
  private async fetch(): Promise<Orders> {
    const engine = await this.engine.read();
    const [enabled, demoRun] = await Promise.all([this.settings.enabled(), demoRemovedAt(this.db)]);
    return { ...engine, enabled, demoRun };
  }
}
