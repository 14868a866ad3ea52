import { limits } from '@guardianx/contracts';
import {
  HttpException,
  HttpStatus,
  Injectable,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import { finalize, type Observable } from 'rxjs';
import type { RequestWithCaller } from '../access/caller';

/** About what a request costs besides its body, so that many small ones are bounded too. */
const requestBytes = 16 * 1024;

export const intakeIsFull = (): HttpException =>
  new HttpException('Intake is full. Please try again shortly.', HttpStatus.TOO_MANY_REQUESTS);

/** What one request holds of its service's budget. It grows as the body arrives. */
export class BodyShare {
  private bytes = 0;
  private isRefused = false;

  constructor(private readonly budget: { left: number }) {}

  /** A request that finds no room gives all of its share back at once, so that others can finish. */
  take(bytes: number): boolean {
    this.isRefused ||= bytes > this.budget.left;
    if (this.isRefused) {
      this.release();
      return false;
    }
    this.budget.left -= bytes;
    this.bytes += bytes;
    return true;
  }

  assertGranted(): void {
    if (this.isRefused) throw intakeIsFull();
  }

  release(): void {
    this.budget.left += this.bytes;
    this.bytes = 0;
  }
}

/**
 * Bounds the memory of the logs that a service has read and not yet answered for. Other routes are
 * left out, so that a flood of logs refuses nobody else.
 */
@Injectable()
export class BodyBudget implements NestInterceptor {
  private readonly budget = { left: limits.heldBodyBytes };

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const request = context
      .switchToHttp()
      .getRequest<RequestWithCaller & { bodyShare?: BodyShare }>();
    if (!takesLogs(request)) return next.handle();
    const share = (request.bodyShare = new BodyShare(this.budget));
    share.take(requestBytes);
    return next.handle().pipe(finalize(() => share.release()));
  }
}

/** The routes that shippers send to: our own, and those of their protocols. */
export const takesLogs = ({ route }: RequestWithCaller): boolean =>
  route?.access === 'events:write' && route.bodyBytes === limits.ingestBodyBytes;
