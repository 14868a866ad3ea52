import { IntegrationsService } from '@guardianx/collection';
import { pageOf, routes, type Paging, type Query, type Reply } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { IndicatorStore } from '../indicators/indicator-store';
import { pollAlienVault } from './poll-alienvault';

@Controller()
export class FeedsController {
  constructor(
    private readonly integrations: IntegrationsService,
    private readonly indicators: IndicatorStore,
  ) {}

  @Route(routes.pollAlienVault)
  async poll(): Promise<Reply<typeof routes.pollAlienVault>> {
    await pollAlienVault(this.integrations);
    return { success: true };
  }

  @Route(routes.countFeedIndicators)
  async counts(): Promise<Reply<typeof routes.countFeedIndicators>> {
    const counts = await this.indicators.countsByFeed();
    return { feeds: [...counts].map(([id, ofFeed]) => ({ id, ...ofFeed })) };
  }

  @Route(routes.listReports)
  reports(
    @Param('feedId') feedId: string,
    @ValidQuery() query: Query<typeof routes.listReports>,
  ): Promise<Reply<typeof routes.listReports>> {
    return this.indicators.reportsOf(feedId, query);
  }

  @Route(routes.listReportIndicators)
  async reportIndicators(
    @Param('feedId') feedId: string,
    @Param('id') id: string,
    @ValidQuery() paging: Paging,
  ): Promise<Reply<typeof routes.listReportIndicators>> {
    const { indicators, total } = await this.indicators.ofReport(feedId, id, paging);
    return { indicators, ...pageOf(paging, total) };
  }
}
