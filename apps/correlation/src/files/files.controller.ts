import { routes, type Body, type Query, type Reply, type Rule } from '@guardianx/contracts';
import {
  BodyBytes,
  CurrentCaller,
  Route,
  ValidBody,
  ValidQuery,
  type Caller,
} from '@guardianx/platform';
import { Controller, Param, StreamableFile } from '@nestjs/common';
import { EditorService } from './editor.service';
import { ImportsService } from './imports.service';

const fileNames = { zip: 'rules.zip', yaml: 'rules.yml' };

@Controller()
export class FilesController {
  constructor(
    private readonly imports: ImportsService,
    private readonly editor: EditorService,
  ) {}

  @Route(routes.importRules)
  import(
    @CurrentCaller() caller: Caller,
    @ValidQuery() query: Query<typeof routes.importRules>,
    @BodyBytes() bytes: Buffer,
  ): Promise<Reply<typeof routes.importRules>> {
    return this.imports.import(caller, bytes, query);
  }

  @Route(routes.exportRules)
  async export(@ValidQuery() query: Query<typeof routes.exportRules>): Promise<StreamableFile> {
    return new StreamableFile(await this.imports.export(query), {
      type: `application/${query.format}`,
      disposition: `attachment; filename="${fileNames[query.format]}"`,
    });
  }

  @Route(routes.checkRules)
  check(
    @ValidBody() { text }: Body<typeof routes.checkRules>,
  ): Promise<Reply<typeof routes.checkRules>> {
    return this.editor.check(text);
  }

  @Route(routes.getRuleText)
  read(@Param('id') id: string): Promise<Reply<typeof routes.getRuleText>> {
    return this.editor.read(id);
  }

  @Route(routes.replaceRuleText)
  replace(
    @CurrentCaller() caller: Caller,
    @Param('id') id: string,
    @ValidBody() body: Body<typeof routes.replaceRuleText>,
  ): Promise<Rule> {
    return this.editor.replace(caller, id, body);
  }
}
