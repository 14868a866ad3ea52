import { routes } from '@guardianx/contracts';
import { decodeText } from '@guardianx/parsers';
import {
  BodyBytes,
  Config,
  CurrentCaller,
  elasticProductHeader,
  Route,
  type Caller,
} from '@guardianx/platform';
import {
  BadRequestException,
  Controller,
  Header,
  NotFoundException,
  Param,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common';
import { BacklogGuard } from '../../intake/backlog.guard';
import { CountRefusals } from '../../intake/count-refusals';
import { ShipperIntake } from '../shipper-intake';
import { bulkAnswer, documentLog, readBulk } from './bulk';
import { handshakeAnswer, isSetUpStep } from './handshake';

const notServed = () =>
  new NotFoundException('GuardianX only takes documents in, by POST to _bulk');

@Controller()
@UseGuards(BacklogGuard)
@UseInterceptors(CountRefusals)
export class ElasticsearchController {
  constructor(
    private readonly config: Config,
    private readonly intake: ShipperIntake,
  ) {}

  @Route(routes.elasticInfo, routes.elasticAsk)
  @Header(...elasticProductHeader)
  ask(@Param('*') path: string | undefined): object {
    const answer = handshakeAnswer(path ?? '', this.config.elasticsearchVersion);
    if (!answer) throw notServed();
    return answer;
  }

  @Route(routes.elasticSetUp)
  @Header(...elasticProductHeader)
  setUp(@Param('*') path: string): object {
    if (!isSetUpStep(path)) throw notServed();
    return { acknowledged: true };
  }

  @Route(
    routes.elasticBulk,
    routes.elasticBulkAtRoot,
    routes.elasticBulkToIndex,
    routes.elasticBulkToType,
  )
  @Header(...elasticProductHeader)
  async bulk(
    @CurrentCaller() caller: Caller,
    @Param('index') index: string | undefined,
    @BodyBytes() body: Buffer,
  ): Promise<object> {
    const startedAt = Date.now();
    const items = readBulk(decodeText(body), index);
    const rejected = await this.intake.accept(
      caller,
      'elasticsearch',
      items.map(({ item }) => item),
    );
    return bulkAnswer(items, rejected, Date.now() - startedAt);
  }

  @Route(routes.elasticSendDocument)
  @Header(...elasticProductHeader)
  async sendDocument(
    @CurrentCaller() caller: Caller,
    @Param() { index, type }: { index: string; type: string },
    @BodyBytes() body: Buffer,
  ): Promise<object> {
    // A query sent to `_search` is JSON too, and must not be stored as a log.
    if (index.startsWith('_') || (type.startsWith('_') && type !== '_doc')) throw notServed();
    const [rejection] = await this.intake.accept(caller, 'elasticsearch', [
      documentLog(decodeText(body).trim(), index),
    ]);
    if (rejection) throw new BadRequestException({ message: rejection.reason, isCounted: true });
    return { _index: index, result: 'created' };
  }
}
