import { KafkaUnavailableError, messageOf } from '@guardianx/messaging';
import {
  Catch,
  HttpException,
  Logger,
  type ArgumentsHost,
  type ExceptionFilter,
} from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { isDatabaseOutage } from '../database/errors';

const retryAfterSeconds = 5;

function classify(error: unknown): { status: number; message: string; details?: object } {
  if (error instanceof HttpException) {
    const { details } = error.getResponse() as { details?: object };
    return { status: error.getStatus(), message: error.message, details };
  }
  if (error instanceof KafkaUnavailableError) {
    return {
      status: 503,
      message: 'The service is currently unavailable: Kafka cannot be reached',
    };
  }
  if (isDatabaseOutage(error)) {
    return {
      status: 503,
      message: 'The service is currently unavailable: MongoDB cannot be reached',
    };
  }
  // Fastify's own refusals, such as a malformed header.
  const { statusCode = 500 } = error as { statusCode?: number };
  if (statusCode < 500) return { status: statusCode, message: messageOf(error) };
  return { status: 500, message: 'An unexpected error occurred' };
}

/** Gives every failure the one shape, `{success: false, message}`, and any `details` that it has. */
@Catch()
export class ErrorFilter implements ExceptionFilter {
  private readonly logger = new Logger('HTTP');

  catch(error: unknown, host: ArgumentsHost): void {
    const { status, message, details } = classify(error);
    if (status === 500)
      this.logger.error(messageOf(error), error instanceof Error ? error.stack : undefined);

    const reply = host.switchToHttp().getResponse<FastifyReply>();
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    if ((status === 429 || status === 503) && !reply.hasHeader('retry-after')) {
      reply.header('retry-after', retryAfterSeconds);
    }
    reply
      .status(status)
      .type('application/json')
      .send({ success: false, message, ...details });
  }
}
