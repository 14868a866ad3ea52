import { routes, type ListReading, type Paging, type Reply } from '@guardianx/contracts';
import { BodyBytes, CurrentCaller, Route, ValidQuery, type Caller } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { ListsService, type Upload } from './lists.service';

@Controller()
export class ListsController {
  constructor(private readonly lists: ListsService) {}

  @Route(routes.listIndicatorLists)
  list(@ValidQuery() paging: Paging): Promise<Reply<typeof routes.listIndicatorLists>> {
    return this.lists.list(paging);
  }

  @Route(routes.previewIndicatorList)
  preview(@BodyBytes() bytes: Buffer): Promise<ListReading> {
    return this.lists.preview(bytes);
  }

  @Route(routes.createIndicatorList)
  create(
    @CurrentCaller() caller: Caller,
    @ValidQuery() settings: Upload['settings'],
    @BodyBytes() bytes: Buffer,
  ): Promise<Reply<typeof routes.createIndicatorList>> {
    return this.lists.create({ caller, settings, bytes });
  }

  @Route(routes.replaceIndicatorList)
  replace(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidQuery() settings: Upload['settings'],
    @BodyBytes() bytes: Buffer,
  ): Promise<Reply<typeof routes.replaceIndicatorList>> {
    return this.lists.replace(id, { caller, settings, bytes });
  }

  @Route(routes.deleteIndicatorList)
  async remove(@Param('id') id: string): Promise<Reply<typeof routes.deleteIndicatorList>> {
    await this.lists.remove(id);
    return { success: true };
  }
}
