import { routes, type Body, type Query, type Reply } from '@guardianx/contracts';
import { CurrentCaller, Route, ValidBody, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { ExceptionsService } from './exceptions.service';
import { ListsService } from './lists.service';

@Controller()
export class TuningController {
  constructor(
    private readonly exceptions: ExceptionsService,
    private readonly lists: ListsService,
  ) {}

  @Route(routes.listExceptions)
  listExceptions(
    @ValidQuery() query: Query<typeof routes.listExceptions>,
  ): Promise<Reply<typeof routes.listExceptions>> {
    return this.exceptions.list(query);
  }

  @Route(routes.createException)
  createException(
    @CurrentCaller() caller: Caller,
    @Param('id') ruleId: string,
    @ValidBody() draft: Body<typeof routes.createException>,
  ): Promise<Reply<typeof routes.createException>> {
    return this.exceptions.create(caller, ruleId, draft);
  }

  @Route(routes.deleteException)
  async removeException(@Param('id') id: string): Promise<Reply<typeof routes.deleteException>> {
    await this.exceptions.remove(id);
    return { success: true };
  }

  @Route(routes.listNamedLists)
  listLists(): Promise<Reply<typeof routes.listNamedLists>> {
    return this.lists.list();
  }

  @Route(routes.setNamedList)
  setList(
    @Param('name') name: string,
    @ValidBody() { values }: Body<typeof routes.setNamedList>,
  ): Promise<Reply<typeof routes.setNamedList>> {
    return this.lists.set(name, values);
  }

  @Route(routes.deleteNamedList)
  async removeList(@Param('name') name: string): Promise<Reply<typeof routes.deleteNamedList>> {
    await this.lists.remove(name);
    return { success: true };
  }
}
