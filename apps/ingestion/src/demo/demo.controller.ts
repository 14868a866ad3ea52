import { routes, type Body, type Reply } from '@guardianx/contracts';
import { Route, ValidBody } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { DemoService } from './demo.service';

@Controller()
export class DemoController {
  constructor(private readonly demo: DemoService) {}

  @Route(routes.getDemo)
  status(): Promise<Reply<typeof routes.getDemo>> {
    return this.demo.status();
  }

  @Route(routes.setDemo)
  set(
    @ValidBody() { running }: Body<typeof routes.setDemo>,
  ): Promise<Reply<typeof routes.setDemo>> {
    return this.demo.setRunning(running);
  }

  @Route(routes.removeDemo)
  remove(): Promise<Reply<typeof routes.removeDemo>> {
    return this.demo.remove();
  }
}
