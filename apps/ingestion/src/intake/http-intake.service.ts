import {
  defaultSourceType,
  limits,
  type Body,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { Metrics, type Caller } from '@guardianx/platform';
import {
  BadRequestException,
  ForbiddenException,
  Injectable,
  PayloadTooLargeException,
} from '@nestjs/common';
import { createHash } from 'node:crypto';
import { checkLogs, tooLongReason, type Log } from './check-logs';
import { IntakeService } from './intake.service';
import { eventIdOf } from './raw-batches';

type IngestBody = Body<typeof routes.ingest>;

function sourceOf(caller: Caller, asked: string | undefined): string {
  if (caller.source !== undefined && asked !== undefined && asked !== caller.source) {
    throw new ForbiddenException(`This API key may send only as the source "${caller.source}"`);
  }
  return caller.source ?? asked ?? 'api';
}

/** The logs are part of it, so that a key that is reused by mistake loses nothing. */
function identityOf(scope: string[], logs: Log[]): string {
  const texts = logs.map(({ text }) => text);
  return createHash('sha256')
    .update(JSON.stringify([scope, texts]))
    .digest('base64url');
}

@Injectable()
export class HttpIntakeService {
  constructor(
    private readonly intake: IntakeService,
    private readonly metrics: Metrics,
  ) {}

  async accept(
    caller: Caller,
    body: IngestBody,
    idempotencyKey: string | undefined,
  ): Promise<Reply<typeof routes.ingest>> {
    const source = sourceOf(caller, body.source);
    const items = body.logs ?? [body.log];
    if (items.length > limits.logsPerRequest) {
      throw new PayloadTooLargeException(`A request may hold up to ${limits.logsPerRequest} logs`);
    }

    const { logs, rejected } = checkLogs(items);
    this.metrics.countDrop('intake', 'rejected', rejected.length);
    const [firstRejection] = rejected;
    if (firstRejection && logs.length === 0) {
      const Refusal =
        firstRejection.reason === tooLongReason ? PayloadTooLargeException : BadRequestException;
      throw new Refusal({ message: firstRejection.reason, details: { accepted: 0, rejected } });
    }

    const { sourceType = defaultSourceType, format = 'auto', timezone } = body;
    const identity = idempotencyKey
      ? identityOf([caller.id, source, idempotencyKey], logs)
      : undefined;
    const [batch] = await this.intake.submit(
      { receivedAt: Date.now(), source, sourceType, format, timezone, identity },
      logs,
    );
    return {
      accepted: logs.length,
      rejected,
      id: batch && !body.logs ? eventIdOf(batch, 0) : undefined,
    };
  }
}
