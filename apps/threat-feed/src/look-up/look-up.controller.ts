import { routes, type Body, type Reply } from '@guardianx/contracts';
import { Route, ValidBody } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import pLimit from 'p-limit';
import { LookUp } from './look-up';

@Controller()
export class LookUpController {
  constructor(private readonly lookUp: LookUp) {}

  @Route(routes.lookUpIndicators)
  async find(
    @ValidBody() { values }: Body<typeof routes.lookUpIndicators>,
  ): Promise<Reply<typeof routes.lookUpIndicators>> {
    return { results: await pLimit(4).map(values, (text) => this.lookUp.of(text)) };
  }
}
