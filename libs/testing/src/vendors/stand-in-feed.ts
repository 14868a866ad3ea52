import { routes } from '@guardianx/contracts';
import type { Client } from '../client';
import { StandInVendor } from './stand-in-vendor';

/** A vendor whose records become reports with indicators, and not events. */
export abstract class StandInFeed extends StandInVendor {
  override async stored(app: Client): Promise<string[]> {
    const input = { params: { feedId: this.id }, query: { pageSize: 1000 } };
    const { reports } = await app.call(routes.listReports, input);
    return reports.filter(({ indicators }) => indicators > 0).map(({ name }) => name);
  }
}
