import {
  ForbiddenException,
  Injectable,
  UnauthorizedException,
  type CanActivate,
  type ExecutionContext,
} from '@nestjs/common';
import { routeOf } from '../http/route.decorator';
import { AccessTable } from './access-table';
import { Authenticator } from './authenticator';
import type { RequestWithCaller } from './caller';
import { addressRefusal, ClientAddresses } from './client-addresses';
import { presentedToken } from './presented-token';

/** Guards every route of every service. One that declares no access is closed to everybody. */
@Injectable()
export class AccessGuard implements CanActivate {
  constructor(
    private readonly authenticator: Authenticator,
    private readonly addresses: ClientAddresses,
    private readonly table: AccessTable,
  ) {}

  async canActivate(context: ExecutionContext): Promise<boolean> {
    const request = context.switchToHttp().getRequest<RequestWithCaller>();
    request.route = routeOf(context);
    request.address = this.addresses.of(request.socket.remoteAddress, request.headers);
    const { access, protocol, anyAddress } = request.route ?? {};
    const isAdmitted = Boolean(anyAddress ?? protocol) || this.table.admits(request.address);
    if (access === 'public' && isAdmitted) return true;

    const token = presentedToken(request.headers.authorization, protocol);
    request.caller = token === undefined ? undefined : await this.authenticator.identify(token);
    // Whoever holds the secret is past restricting, and is who lifts a restriction gone wrong.
    if (!isAdmitted && request.caller?.kind !== 'service')
      throw new ForbiddenException(addressRefusal(request.address));
    if (access === 'public') return true;
    if (!request.caller) throw new UnauthorizedException('Authentication required');

    if (access === undefined || !request.caller.permissions.includes(access)) {
      throw new ForbiddenException(
        `This needs the permission ${access ?? 'that the route fails to declare'}`,
      );
    }
    return true;
  }
}
