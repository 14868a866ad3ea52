import { routes, type Query, type Reply, type SavedSearch } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import type { Definition } from './saved-search-record';
import { SavedSearchesService } from './saved-searches.service';

@Controller()
export class SavedSearchesController {
  constructor(private readonly searches: SavedSearchesService) {}

  @Route(routes.listSavedSearches)
  list(
    @ValidQuery() query: Query<typeof routes.listSavedSearches>,
  ): Promise<Reply<typeof routes.listSavedSearches>> {
    return this.searches.list(query);
  }

  @Route(routes.getSavedSearch)
  get(@Param('id') id: string): Promise<SavedSearch> {
    return this.searches.get(id);
  }

  @Route(routes.createSavedSearch)
  create(@CurrentCaller() caller: Caller, @ValidBody() body: Definition): Promise<SavedSearch> {
    return this.searches.create(caller, body);
  }

  @Route(routes.replaceSavedSearch)
  replace(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidBody() body: Definition,
  ): Promise<SavedSearch> {
    return this.searches.replace(caller, id, body);
  }

  @Route(routes.deleteSavedSearch)
  async delete(@Param('id') id: string): Promise<Reply<typeof routes.deleteSavedSearch>> {
    await this.searches.delete(id);
    return { success: true };
  }
}
