import { takesLogs, type RequestWithCaller } from '@guardianx/platform';
import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { Backlog } from './backlog';

/** Refuses before the body is parsed, so that a flood takes little from the logs that are let in. */
@Injectable()
export class BacklogGuard implements CanActivate {
  constructor(private readonly backlog: Backlog) {}

  canActivate(context: ExecutionContext): boolean {
    if (takesLogs(context.switchToHttp().getRequest<RequestWithCaller>()))
      this.backlog.assertRoom();
    return true;
  }
}
