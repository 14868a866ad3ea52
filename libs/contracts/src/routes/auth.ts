import { z } from 'zod';
import { apiKeySchema, apiKeyScopeSchema, sessionSchema, userSchema } from '../access';
import { pageQuery, pageReply, successSchema, type RouteSpec } from './route';

const badEmail = 'Please enter a valid email address.';
const email = z
  .string(badEmail)
  .trim()
  .toLowerCase()
  .max(254, badEmail)
  .pipe(z.email({ pattern: z.regexes.html5Email, error: badEmail }));

const required = (message: string) => z.string(message).trim().min(1, message).max(100);
const noPassword = 'Please enter your password.';
const shortPassword = 'Password must be at least 8 characters.';

const useCookie = z
  .boolean()
  .default(false)
  .describe('For browsers: put the refresh token in an HttpOnly cookie, not in the answer');

const refreshBody = z
  .object({ refresh_token: z.string().max(200).optional().describe('The default is the cookie') })
  .default({});

export const authRoutes = {
  getSetup: {
    method: 'GET',
    path: '/api/auth/setup',
    upstream: 'auth',
    access: 'public',
    summary: 'Say whether the first administrator is still to be created',
    response: z.object({ required: z.boolean() }),
  },
  completeSetup: {
    method: 'POST',
    path: '/api/auth/setup',
    upstream: 'auth',
    access: 'public',
    summary: 'Create the first administrator with the token from the start-up link',
    body: z.object({
      token: z.string().max(200),
      firstName: required('First name is required.'),
      lastName: required('Last name is required.'),
      email,
      password: z.string(shortPassword).min(8, shortPassword).max(1024),
      useCookie,
    }),
    status: 201,
    response: sessionSchema,
  },
  login: {
    method: 'POST',
    path: '/api/auth/login',
    upstream: 'auth',
    access: 'public',
    summary: 'Sign in with a password',
    body: z.object({
      email,
      password: z.string(noPassword).min(1, noPassword).max(1024),
      rememberMe: z.boolean().default(false),
      useCookie,
    }),
    response: sessionSchema,
  },
  refresh: {
    method: 'POST',
    path: '/api/auth/refresh',
    upstream: 'auth',
    access: 'public',
    summary: 'Exchange a refresh token for a new session and a new refresh token',
    body: refreshBody,
    response: sessionSchema,
  },
  logout: {
    method: 'POST',
    path: '/api/auth/logout',
    upstream: 'auth',
    access: 'public',
    summary: 'End the session that a refresh token belongs to',
    body: refreshBody,
    response: successSchema,
  },
  getUser: {
    method: 'GET',
    path: '/api/auth/user',
    upstream: 'auth',
    access: 'profile:read',
    summary: 'The signed-in user',
    response: userSchema,
  },
  getSigningKeys: {
    method: 'GET',
    path: '/.well-known/jwks.json',
    upstream: 'auth',
    access: 'public',
    summary: 'The public keys that verify access tokens',
    response: z.object({ keys: z.array(z.record(z.string(), z.unknown())) }),
  },
  listApiKeys: {
    method: 'GET',
    path: '/api/api-keys',
    upstream: 'auth',
    access: 'api-keys:write',
    summary: 'List API keys',
    query: z.object(pageQuery),
    response: z.object({ apiKeys: z.array(apiKeySchema), ...pageReply }),
  },
  createApiKey: {
    method: 'POST',
    path: '/api/api-keys',
    upstream: 'auth',
    access: 'api-keys:write',
    summary: 'Create an API key. Its token is shown only in this answer',
    body: z.strictObject({
      name: required('Key name is required.'),
      scopes: z.array(apiKeyScopeSchema).min(1).max(50).default(['events:write']),
      source: z.string().trim().min(1).max(200).optional(),
    }),
    status: 201,
    response: apiKeySchema.extend({ token: z.string() }),
  },
  revokeApiKey: {
    method: 'DELETE',
    path: '/api/api-keys/:id',
    upstream: 'auth',
    access: 'api-keys:write',
    summary: 'Revoke an API key',
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
