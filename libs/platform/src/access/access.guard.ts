import {
  ForbiddenException,
  Injectable,
  UnauthorizedException,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { routeOf } from '../http/route.decorator';
import { Authenticator } from './authenticator';
import type { RequestWithCaller } from './caller';

/** Guards every route of every service. One that declares no access is closed to everybody. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(private readonly authenticator: Authenticator) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const access = routeOf(context)?.access;
    if (access === 'public') return true;

    const request = context.switchToHttp().getRequest<RequestWithCaller>();
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1];
    request.caller = token === undefined ? undefined : await this.authenticator.identify(token);
    if (!request.caller) throw new UnauthorizedException('Authentication required');

    if (access === undefined || !request.caller.permissions.includes(access)) {
      throw new ForbiddenException(
        `This needs the permission ${access ?? 'that the route fails to declare'}`,
      );
    }
    return true;
  }
}
