import type { RequestWithCaller } from '@guardianx/platform';
import {
  HttpException,
  Injectable,
  type CallHandler,
  type ExecutionContext,
  type NestInterceptor,
} from '@nestjs/common';
import { tap, type Observable } from 'rxjs';
import { ActivityLog } from '../activity/activity-log';

const ofTheBody = [400, 413, 415];

/** Shows on a source's card that a whole request was refused, at which most shippers drop it. */
@Injectable()
export class CountRefusals implements NestInterceptor {
  constructor(private readonly activity: ActivityLog) {}

  intercept(context: ExecutionContext, next: CallHandler): Observable<unknown> {
    const { caller, route } = context.switchToHttp().getRequest<RequestWithCaller>();
    const source = caller?.source ?? route?.protocol;
    const count = (error: unknown) => {
      if (!source || !(error instanceof HttpException) || !ofTheBody.includes(error.getStatus()))
        return;
      // A refusal that names its logs has had them counted.
      const { isCounted } = error.getResponse() as { isCounted?: boolean };
      if (!isCounted) this.activity.dropped(source, 1, `A request was refused: ${error.message}`);
    };
    return next.handle().pipe(tap({ error: count }));
  }
}
