import { routes, type RouteSpec } from '@guardianx/contracts';
import { routeOf, type RequestWithCaller } from '@guardianx/platform';
import type { ExecutionContext } from '@nestjs/common';
import { normalizeIp, type ThrottlerModuleOptions } from '@nestjs/throttler';

const perMinute = { signedIn: 1200, anonymous: 600, passwords: 30 };

const takesPassword = new Set<RouteSpec | undefined>([
  routes.login,
  routes.completeSetup,
  routes.signUp,
  routes.forgotPassword,
]);
/** Intake is held back by how full it is, not by a count, and probes must always get through. */
const unlimited = new Set<RouteSpec | undefined>([
  routes.ingest,
  routes.receiveAccessEvents,
  routes.checkLive,
  routes.checkReady,
  routes.checkServing,
]);

function budgetOf(context: ExecutionContext): keyof typeof perMinute {
  if (takesPassword.has(routeOf(context))) return 'passwords';
  return context.switchToHttp().getRequest<RequestWithCaller>().caller ? 'signedIn' : 'anonymous';
}

export const rateLimits: ThrottlerModuleOptions = {
  throttlers: [{ ttl: 60_000, limit: (context) => perMinute[budgetOf(context)] }],
  errorMessage: 'Rate limit exceeded. Please try again later.',
  skipIf: (context) => unlimited.has(routeOf(context)) || routeOf(context)?.protocol !== undefined,
  getTracker: (_request, context) => {
    const { caller, address = '' } = context.switchToHttp().getRequest<RequestWithCaller>();
    // Whoever has one IPv6 address has the whole /64.
    return caller?.id ?? normalizeIp(address, 64);
  },
  // One budget for all of a caller's routes, where the library would keep one for each.
  generateKey: (context, tracker) => `${budgetOf(context)}/${tracker}`,
};
