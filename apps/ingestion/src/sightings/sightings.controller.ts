import { routes, type Query, type Reply } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { Db } from 'mongodb';
import { latestHunts } from '../hunt/hunt-record';
import { SightingsService } from './sightings.service';

@Controller()
export class SightingsController {
  constructor(
    private readonly sightings: SightingsService,
    private readonly db: Db,
  ) {}

  @Route(routes.listSightings)
  list(
    @ValidQuery() query: Query<typeof routes.listSightings>,
  ): Promise<Reply<typeof routes.listSightings>> {
    return this.sightings.list(query);
  }

  @Route(routes.listIndicatorHunts)
  async hunts(): Promise<Reply<typeof routes.listIndicatorHunts>> {
    return { hunts: await latestHunts(this.db) };
  }
}
