import { createParamDecorator, type ExecutionContext } from '@nestjs/common';
import type { Caller, RequestWithCaller } from './caller';

/** Where a request comes from, and who makes it if a token has said so. */
export interface Requester {
  caller: Caller | undefined;
  address: string;
  userAgent: string;
}

/** On a route that needs a permission. */
export type SignedIn = Requester & { caller: Caller };

export const requesterOf = ({ caller, address = '', headers }: RequestWithCaller): Requester => ({
  caller,
  address,
  userAgent: headers['user-agent']?.slice(0, 300) ?? '',
});

export const CurrentRequester = createParamDecorator((_data: unknown, context: ExecutionContext) =>
  requesterOf(context.switchToHttp().getRequest<RequestWithCaller>()),
);
