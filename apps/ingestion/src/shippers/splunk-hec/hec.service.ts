import { messageOf } from '@guardianx/contracts';
import { deriveKey } from '@guardianx/credentials';
import { decodeText } from '@guardianx/parsers';
import { checkJsonShape, Config, Readiness, type Caller } from '@guardianx/platform';
import { BadRequestException, Injectable, ServiceUnavailableException } from '@nestjs/common';
import { splitLogs } from '../../collectors/read-page';
import { ShipperIntake, type Items } from '../shipper-intake';
import { issueAckId, wasIssued } from './ack-ids';
import { hecCodes, hecEvents, hecWrapper, isHecText } from './hec-events';

export interface HecRequest {
  caller: Caller;
  query: Record<string, unknown>;
  channel: string | undefined;
}

function refusal(reason: string, index?: number): BadRequestException {
  const known = isHecText(reason) && { text: reason, code: hecCodes[reason] };
  return new BadRequestException({
    message: reason,
    isCounted: index !== undefined,
    details: { ...known, 'invalid-event-number': index },
  });
}

@Injectable()
export class HecService {
  private readonly ackKey: Buffer;

  constructor(
    config: Config,
    private readonly intake: ShipperIntake,
    private readonly readiness: Readiness,
  ) {
    this.ackKey = deriveKey(config.secret, 'hec-acknowledgements');
  }

  sendEvents(request: HecRequest, body: Buffer): Promise<object> {
    checkJsonShape(body);
    const text = decodeText(body);
    if (/^[\s[\]]*$/.test(text)) throw refusal('No data');
    return this.store(request, hecEvents(text, request.query, Date.now()));
  }

  async sendRaw(request: HecRequest, body: Buffer): Promise<object> {
    const wrapper = hecWrapper(request.query, Date.now());
    if (typeof wrapper === 'string') throw refusal(wrapper);
    const skipped: string[] = [];
    const logs = await splitLogs(decodeText(body), 'auto', (line, reason) =>
      skipped.push(`Line ${line}: ${reason}`),
    ).catch((error: unknown) => {
      throw refusal(messageOf(error));
    });
    if (logs.length + skipped.length === 0) throw refusal('No data');
    return this.store(request, [...logs.map((log) => ({ ...log, wrapper })), ...skipped]);
  }

  acknowledge({ channel }: HecRequest, ids: number[]): object {
    if (!channel) throw refusal('Data channel is missing');
    return { acks: Object.fromEntries(ids.map((id) => [id, wasIssued(this.ackKey, channel, id)])) };
  }

  async health(): Promise<object> {
    await this.readiness.assertReady().catch((error: unknown) => {
      const details = { text: 'HEC is unhealthy, queues are full', code: 18 };
      throw new ServiceUnavailableException({ message: messageOf(error), details });
    });
    return { text: 'HEC is healthy', code: 17 };
  }

  private async store({ caller, channel }: HecRequest, items: Items): Promise<object> {
    const [rejection] = await this.intake.accept(caller, 'splunk-hec', items);
    if (rejection) throw refusal(rejection.reason, rejection.index);
    return {
      text: 'Success',
      code: 0,
      ackId: channel ? issueAckId(this.ackKey, channel) : undefined,
    };
  }
}
