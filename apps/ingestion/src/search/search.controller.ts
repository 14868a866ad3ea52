import { routes, type Query } from '@guardianx/contracts';
import { Route, ValidQuery } from '@guardianx/platform';
import { Controller, Header } from '@nestjs/common';
import { SearchService } from './search.service';

@Controller()
export class SearchController {
  constructor(private readonly search: SearchService) {}

  @Route(routes.listEvents)
  @Header('content-type', 'application/json')
  list(@ValidQuery() query: Query<typeof routes.listEvents>): Promise<string> {
    return this.search.list(query);
  }

  @Route(routes.summariseEvents)
  @Header('content-type', 'application/json')
  summarise(@ValidQuery() query: Query<typeof routes.summariseEvents>): Promise<string> {
    return this.search.summarise(query);
  }
}
