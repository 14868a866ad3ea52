import type { Permission, RouteSpec } from '@guardianx/contracts';
import { createParamDecorator, ForbiddenException, type ExecutionContext } from '@nestjs/common';
import type { FastifyRequest } from 'fastify';

/** Who is making a request, as proved by a token. */
export interface Caller {
  kind: 'user' | 'api-key' | 'service';
  id: string;
  /** An e-mail address, or the name of a key or a service. */
  name: string;
  permissions: readonly string[];
  /** The only source that this caller may send logs as. */
  source?: string;
  expiresAt?: number;
  /** A user's session, the key that signed its token, and the account's revision at that time. */
  session?: { id: string; keyId: string; revision: number };
}

/** For a route that needs a second permission. */
export function requirePermission({ permissions }: Caller, permission: Permission): void {
  if (!permissions.includes(permission))
    throw new ForbiddenException(`This needs the permission ${permission}`);
}

export type RequestWithCaller = FastifyRequest & {
  caller?: Caller;
  route?: RouteSpec;
  address?: string;
  /** Once a handler has asked for it. */
  validBody?: unknown;
};

export const CurrentCaller = createParamDecorator(
  (_data: unknown, context: ExecutionContext) =>
    context.switchToHttp().getRequest<RequestWithCaller>().caller,
);
