import { familySettings, messageOf } from '@guardianx/contracts';
import { pause } from '@guardianx/messaging';
import { Config } from '@guardianx/platform';
import { Injectable, Logger } from '@nestjs/common';
import { Db } from 'mongodb';
import { LeasedRuns } from '../leases/leased-runs';
import { LogPublisher } from '../logs/log-publisher';
import { backoffMs } from '../retry';
import { minuteMs } from '../time-windows';
import { Family } from './family';
import { integrationsOf, unsealSettings, type IntegrationRecord } from './integration-record';
import { keepSyncing, type Run } from './keep-syncing';
import { reportFailure } from './report-failure';
import { SeenRecords } from './seen-records';
import { StreamStates } from './stream-states';

/** Runs the streams of each active integration, and clears up after a deleted one. */
@Injectable()
export class IntegrationRuns extends LeasedRuns<IntegrationRecord> {
  private syncRequests = new Map<string, number>();

  constructor(
    private readonly db: Db,
    private readonly config: Config,
    private readonly family: Family,
    private readonly states: StreamStates,
    private readonly seen: SeenRecords,
    private readonly logs: LogPublisher,
  ) {
    super(states);
  }

  protected async jobs(): Promise<IntegrationRecord[]> {
    const wanted = { $or: [{ 'settings.active': true }, { deleted: true }] };
    const records = await integrationsOf(this.db).find(wanted).toArray();
    this.syncRequests = new Map(records.map(({ _id, syncRequests }) => [_id, syncRequests]));
    return records;
  }

  protected async run(record: IntegrationRecord, signal: AbortSignal): Promise<void> {
    if (record.deleted) return this.purge(record, signal);
    const run: Run = {
      record,
      signal,
      stores: { states: this.states, seen: this.seen, logs: this.logs },
      syncRequests: () => this.syncRequests.get(record._id) ?? 0,
    };
    try {
      // Parsing gives a setting that a later release has added its default.
      const settings = familySettings[this.family.name].parse(
        unsealSettings(this.config.secret, record),
      );
      await Promise.all(this.family.open(settings).map((stream) => keepSyncing(run, stream)));
    } catch (error) {
      // Only an edit can mend the settings, and that starts a new run.
      while (!signal.aborted) {
        for (const stream of record.streams) await reportFailure(run.stores, record, stream, error);
        await pause(minuteMs, signal);
      }
    }
  }

  private async purge({ _id, settings }: IntegrationRecord, signal: AbortSignal): Promise<void> {
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        await this.family.connectorOf(settings.kind).purge?.(_id);
        await this.seen.forget(_id);
        await integrationsOf(this.db).deleteOne({ _id });
        await this.states.forget(_id);
        return;
      } catch (error) {
        Logger.warn(`${settings.name} is not yet deleted: ${messageOf(error)}`, 'Integrations');
        await pause(backoffMs(failures), signal);
      }
    }
  }
}
