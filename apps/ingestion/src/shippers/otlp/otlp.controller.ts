import { messageOf, routes } from '@guardianx/contracts';
import { decodeText, parseExactly } from '@guardianx/parsers';
import {
  BodyBytes,
  checkJsonShape,
  CurrentCaller,
  isProtobuf,
  protobufType,
  Route,
  type Caller,
} from '@guardianx/platform';
import {
  BadRequestException,
  Controller,
  HttpException,
  Res,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { BacklogGuard } from '../../intake/backlog.guard';
import { CountRefusals } from '../../intake/count-refusals';
import { ShipperIntake } from '../shipper-intake';
import { otlpLogs } from './otlp-logs';
import { decodeOtlp, encodeOtlpAnswer } from './otlp-protobuf';

function fromProtobuf(body: Buffer): unknown {
  try {
    return decodeOtlp(body);
  } catch (error) {
    throw error instanceof HttpException
      ? error
      : new BadRequestException(`The body is not OTLP protobuf: ${messageOf(error)}`);
  }
}

function fromJson(body: Buffer): unknown {
  checkJsonShape(body);
  const request = body.length === 0 ? {} : parseExactly(decodeText(body));
  if (request === undefined)
    throw new BadRequestException(`The body is not JSON, and its type is not ${protobufType}`);
  return request;
}

@Controller()
@UseGuards(BacklogGuard)
@UseInterceptors(CountRefusals)
export class OtlpController {
  constructor(private readonly intake: ShipperIntake) {}

  @Route(routes.otlpSendLogs)
  async send(
    @CurrentCaller() caller: Caller,
    @BodyBytes() body: Buffer,
    @Res({ passthrough: true }) reply: FastifyReply,
  ): Promise<object> {
    const isBinary = isProtobuf(reply.request.headers);
    const rejected = await this.intake.accept(
      caller,
      'otlp',
      otlpLogs(isBinary ? fromProtobuf(body) : fromJson(body)),
    );
    const partialSuccess = {
      rejectedLogRecords: String(rejected.length),
      errorMessage: rejected[0]?.reason,
    };
    const answer = rejected.length > 0 ? { partialSuccess } : {};
    if (!isBinary) return answer;
    reply.type(protobufType);
    return encodeOtlpAnswer(answer);
  }
}
