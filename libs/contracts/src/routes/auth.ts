import { z } from 'zod';
import { apiKeySchema, apiKeyScopeSchema, sessionSchema, userSchema } from '../access';
import { isOwnSource } from '../source';
import {
  email,
  givenPassword,
  newPassword,
  personName,
  required,
  useCookie,
} from './account-fields';
import { instantSchema, pageQuery, pageReply, successSchema, type RouteSpec } from './route';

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
      ...personName,
      email,
      password: newPassword,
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
    summary: 'Sign in with a password. With a factor enrolled, the answer is a 401 with `mfa`',
    body: z.object({
      email,
      password: givenPassword,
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
    anyAddress: true,
    summary: 'The public keys that verify access tokens',
    response: z.object({ keys: z.array(z.record(z.string(), z.unknown())) }),
  },
  rotateSigningKey: {
    method: 'POST',
    path: '/api/signing-keys/rotation',
    upstream: 'auth',
    access: 'security:write',
    summary: 'Sign with a new key. The old ones stay published until their tokens have expired',
    body: z.strictObject({
      retireNow: z.boolean().default(false).describe('For a leaked key: refuse its tokens at once'),
    }),
    response: z.object({ kid: z.string() }),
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
      scopes: z
        .array(apiKeyScopeSchema)
        .min(1, 'Choose at least one scope.')
        .max(50)
        .default(['events:write']),
      source: z
        .string()
        .trim()
        .min(1)
        .max(200)
        .refine((name) => !isOwnSource(name), "That name is kept for GuardianX's own events")
        .optional(),
      expiresAt: instantSchema.optional().describe('Without it, the key lasts until it is revoked'),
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
