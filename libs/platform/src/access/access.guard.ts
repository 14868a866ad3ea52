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
import { presentedToken } from './presented-token';

/** Guards every route of every service. One that declares no access is closed to everybody. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(private readonly authenticator: Authenticator) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<RequestWithCaller>();
    request.route = routeOf(context);
    const { access, protocol } = request.route ?? {};
    if (access === 'public') return true;

    const token = presentedToken(request.headers.authorization, protocol);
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
