import { routes, type Body, type Reply } from '@guardianx/contracts';
import { Route, ValidBody } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { RetentionSettings } from './retention-settings';

@Controller()
export class RetentionController {
  constructor(private readonly settings: RetentionSettings) {}

  @Route(routes.getRetention)
  read(): Promise<Reply<typeof routes.getRetention>> {
    return this.settings.read();
  }

  @Route(routes.updateRetention)
  update(
    @ValidBody() choices: Body<typeof routes.updateRetention>,
  ): Promise<Reply<typeof routes.updateRetention>> {
    return this.settings.update(choices);
  }
}
