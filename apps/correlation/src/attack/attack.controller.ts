import { routes, type Coverage, type Query } from '@guardianx/contracts';
import { BodyBytes, Route, ValidQuery } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { AttackService } from './attack.service';
import { layerOf } from './navigator-layer';

@Controller()
export class AttackController {
  constructor(private readonly attack: AttackService) {}

  @Route(routes.getAttackCoverage)
  coverage(@ValidQuery() { days }: Query<typeof routes.getAttackCoverage>): Promise<Coverage> {
    return this.attack.coverage(days);
  }

  @Route(routes.getAttackLayer)
  async layer(@ValidQuery() { days, by }: Query<typeof routes.getAttackLayer>): Promise<object> {
    return layerOf(await this.attack.coverage(days), by, days);
  }

  @Route(routes.uploadAttackCatalogue)
  upload(@BodyBytes() bundle: Buffer): Promise<Coverage['catalogue']> {
    return this.attack.load(bundle);
  }

  @Route(routes.fetchAttackCatalogue)
  fetch(): Promise<Coverage['catalogue']> {
    return this.attack.fetch();
  }
}
