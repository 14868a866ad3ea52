import {
  checkLogs,
  eventIdOf,
  tooLongReason,
  type Log,
  type Rejection,
} from '@guardianx/collection';
import { isOwnSource, limits, type Body, type Reply, type routes } from '@guardianx/contracts';
import { Metrics, type Caller } from '@guardianx/platform';
import {
  BadRequestException,
  ForbiddenException,
  Injectable,
  PayloadTooLargeException,
} from '@nestjs/common';
import { createHash } from 'node:crypto';
import { ActivityLog } from '../activity/activity-log';
import { SourceTable } from '../sources/source-table';
import { IntakeService } from './intake.service';

type IngestBody = Body<typeof routes.ingest>;

/** The logs are part of it, so that a key that is reused by mistake loses nothing. */
function identityOf(scope: string[], logs: Log[]): string {
  const texts = logs.map(({ text }) => text);
  return createHash('sha256')
    .update(JSON.stringify([scope, texts]))
    .digest('base64url');
}

export function checkCount(count: number): void {
  if (count > limits.logsPerRequest) {
    throw new PayloadTooLargeException(`A request may hold up to ${limits.logsPerRequest} logs`);
  }
}

@Injectable()
export class HttpIntakeService {
  constructor(
    private readonly intake: IntakeService,
    private readonly metrics: Metrics,
    private readonly sources: SourceTable,
    private readonly activity: ActivityLog,
  ) {}

  /** The source that a caller's logs go under. Throws if they may not. */
  sourceOf(caller: Caller, asked: string | undefined, fallback: string): string {
    if (caller.source !== undefined && asked !== undefined && asked !== caller.source) {
      throw new ForbiddenException(`This API key may send only as the source "${caller.source}"`);
    }
    const source = caller.source ?? asked ?? fallback;
    if (isOwnSource(source))
      throw new ForbiddenException(`The source "${source}" is kept for GuardianX's own events`);
    if (this.sources.named(source)?.active === false) {
      throw new ForbiddenException(`The source "${source}" is disconnected`);
    }
    return source;
  }

  /** For logs whose sender is told of their rejection. Few shippers pass that on. */
  countRejections(source: string, rejected: Rejection[]): void {
    this.metrics.countDrop('intake', 'rejected', rejected.length);
    if (rejected[0]) this.activity.dropped(source, rejected.length, rejected[0].reason);
  }

  async accept(
    caller: Caller,
    body: IngestBody,
    idempotencyKey: string | undefined,
  ): Promise<Reply<typeof routes.ingest>> {
    const source = this.sourceOf(caller, body.source, 'api');
    const items = body.logs ?? [body.log];
    checkCount(items.length);

    const { logs, rejected } = checkLogs(items);
    this.countRejections(source, rejected);
    const [firstRejection] = rejected;
    if (firstRejection && logs.length === 0) {
      const Refusal =
        firstRejection.reason === tooLongReason ? PayloadTooLargeException : BadRequestException;
      throw new Refusal({
        message: firstRejection.reason,
        details: { accepted: 0, rejected },
        isCounted: true,
      });
    }

    const { sourceType, format, timezone, dateOrder, header, test } = body;
    const writtenAt = body.writtenAt === undefined ? undefined : Date.parse(body.writtenAt);
    const identity = idempotencyKey
      ? identityOf([caller.id, source, idempotencyKey], logs)
      : undefined;
    const [batch] = await this.intake.offer(
      {
        receivedAt: Date.now(),
        source,
        sourceType,
        format,
        timezone,
        dateOrder,
        header,
        writtenAt,
        test,
        identity,
      },
      logs,
    );
    return {
      accepted: logs.length,
      rejected,
      id: batch && !body.logs ? eventIdOf(batch, 0) : undefined,
    };
  }
}
