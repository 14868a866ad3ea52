import {
  routes,
  type Paging,
  type Reply,
  type Source,
  type SourceSettings,
} from '@guardianx/contracts';
import { Route, ValidBody, ValidQuery } from '@guardianx/platform';
import { Controller, Param } from '@nestjs/common';
import { SourceEditor } from './source-editor';
import { SourceReports } from './source-reports';

@Controller()
export class SourcesController {
  constructor(
    private readonly editor: SourceEditor,
    private readonly reports: SourceReports,
  ) {}

  @Route(routes.listSources)
  list(@ValidQuery() paging: Paging): Promise<Reply<typeof routes.listSources>> {
    return this.reports.list(paging);
  }

  @Route(routes.getSource)
  async get(@Param('id') id: string): Promise<Source> {
    return this.reports.describe(await this.editor.find(id));
  }

  @Route(routes.createSource)
  async create(@ValidBody() settings: SourceSettings): Promise<Source> {
    return this.reports.describeOnceTried(await this.editor.create(settings));
  }

  @Route(routes.updateSource)
  async update(@Param('id') id: string, @ValidBody() settings: SourceSettings): Promise<Source> {
    return this.reports.describeOnceTried(await this.editor.update(id, settings));
  }

  @Route(routes.connectSource)
  async connect(@Param('id') id: string): Promise<Source> {
    return this.reports.describeOnceTried(await this.editor.setActive(id, true));
  }

  @Route(routes.disconnectSource)
  async disconnect(@Param('id') id: string): Promise<Source> {
    return this.reports.describe(await this.editor.setActive(id, false));
  }

  @Route(routes.deleteSource)
  async delete(@Param('id') id: string): Promise<Reply<typeof routes.deleteSource>> {
    await this.editor.delete(id);
    return { success: true };
  }
}
