import { z } from 'zod';
import { providerIds } from '../access';
import { anyone, writingOwn } from './account-fields';
import { successSchema, type RouteSpec } from './route';

/** A sign-on's page is told only the code, so that no link can put words of its own there. */
export const providerProblems = {
  not_set_up: 'This provider is not set up. Ask an administrator.',
  unreachable: 'The provider cannot be reached. Please try again later.',
  refused: 'The provider did not sign you in.',
  expired: 'This sign-in has expired, or began in another browser. Please try again.',
  unverified_email: 'The provider has not verified your email address.',
  linked_elsewhere: 'That identity is linked to another account.',
  unlinked: 'That identity was unlinked. Sign in another way to link it again.',
  sign_up_closed: 'New accounts are by invitation. Ask an administrator.',
} as const;
export type ProviderProblem = keyof typeof providerProblems;

const provider = z.enum(providerIds);

export const providerRoutes = {
  getSignInOptions: {
    ...anyone,
    method: 'GET',
    path: '/api/auth/options',
    summary: 'The ways to sign in that are set up',
    response: z.object({
      providers: z.array(z.object({ id: provider, name: z.string(), configured: z.boolean() })),
      signUp: z.boolean(),
      mail: z.boolean().describe("Without it, links go to the operator's console"),
      sms: z.boolean(),
    }),
  },
  authorize: {
    ...anyone,
    method: 'GET',
    path: '/api/auth/authorize',
    summary: 'For a browser to visit: go to a provider to sign in',
    query: z.object({
      provider,
      redirect_to: z
        .string()
        .max(1000)
        .regex(/^\/(?![/\\])[!-~]*$/, 'Use a path of this site')
        .default('/dashboard'),
      rememberMe: z.stringbool().default(false),
    }),
    status: 302,
    response: z.string(),
  },
  finishAuthorizing: {
    ...anyone,
    method: 'GET',
    path: '/api/auth/callback',
    summary:
      'Where a provider sends the browser back. It goes on to /auth/callback, whose fragment has ' +
      '`next` and perhaps one of `error`, `mfa` and `linked`',
    status: 302,
    response: z.string(),
  },
  linkIdentity: {
    ...writingOwn,
    method: 'POST',
    path: '/api/auth/user/identities',
    summary: 'Begin to link a provider. The browser that called must then visit `url`',
    body: z.object({ provider }),
    response: z.object({ url: z.string() }),
  },
  unlinkIdentity: {
    ...writingOwn,
    method: 'DELETE',
    path: '/api/auth/user/identities/:id',
    summary: 'Unlink a provider, unless it is your last way in',
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
