import { z } from 'zod';
import { providerIds, roleSchema, userSchema } from '../access';
import { email, readingOwn, writingOwn } from './account-fields';
import { pageQuery, pageReply, successSchema, type RouteSpec } from './route';

const statusSchema = z.enum(['active', 'unconfirmed', 'invited']);

const managedUserSchema = userSchema.extend({
  status: statusSchema,
  /** This account's own setting. `mfa_required` also counts the policy for everyone. */
  mfa_enabled: z.boolean(),
  created_at: z.iso.datetime(),
  last_sign_in_at: z.iso.datetime().nullable(),
});
export type ManagedUser = z.infer<typeof managedUserSchema>;

const listedSessionSchema = z.object({
  id: z.string(),
  user_id: z.string(),
  email: z.string(),
  current: z.boolean().describe('The one that is asking'),
  method: z.enum(['password', ...providerIds]),
  ip_address: z.string().describe('At its last refresh'),
  user_agent: z.string(),
  created_at: z.iso.datetime(),
  refreshed_at: z.iso.datetime(),
  expires_at: z.iso.datetime(),
});
export type ListedSession = z.infer<typeof listedSessionSchema>;
const sessionList = z.object({ sessions: z.array(listedSessionSchema), ...pageReply });

const reading = { upstream: 'auth', access: 'users:read' } as const;
const writing = { upstream: 'auth', access: 'users:write' } as const;

export const userRoutes = {
  listOwnSessions: {
    ...readingOwn,
    method: 'GET',
    path: '/api/auth/sessions',
    summary: 'Your sessions, newest first',
    query: z.object(pageQuery),
    response: sessionList,
  },
  endOwnSession: {
    ...writingOwn,
    method: 'DELETE',
    path: '/api/auth/sessions/:id',
    summary: 'End one of your sessions',
    response: successSchema,
  },
  endOtherSessions: {
    ...writingOwn,
    method: 'DELETE',
    path: '/api/auth/other-sessions',
    summary: 'End all your sessions but this one',
    response: successSchema,
  },
  listSessions: {
    ...reading,
    method: 'GET',
    path: '/api/sessions',
    summary: "Everyone's sessions, or one user's, newest first",
    query: z.object({ ...pageQuery, user_id: z.string().max(100).optional() }),
    response: sessionList,
  },
  endSession: {
    ...writing,
    method: 'DELETE',
    path: '/api/sessions/:id',
    summary: "End anyone's session",
    response: successSchema,
  },
  listUsers: {
    ...reading,
    method: 'GET',
    path: '/api/users',
    summary: 'Users with their roles, by address',
    query: z.object({
      ...pageQuery,
      q: z.string().max(254).optional().describe('A part of an address or a name'),
      email: z.string().max(254).toLowerCase().optional(),
      role: roleSchema.optional(),
      status: statusSchema.optional(),
    }),
    response: z.object({ users: z.array(managedUserSchema), ...pageReply }),
  },
  inviteUser: {
    ...writing,
    method: 'POST',
    path: '/api/users',
    summary: 'Invite someone, or renew their invitation. The link is mailed too',
    body: z.strictObject({ email, role: roleSchema }),
    status: 201,
    response: z.object({ user: managedUserSchema, link: z.string() }),
  },
  setUserRole: {
    ...writing,
    method: 'PUT',
    path: '/api/users/:id/role',
    summary: "Set a user's role, which is also how a pending one is approved",
    body: z.strictObject({ role: roleSchema }),
    response: managedUserSchema,
  },
  setUserMfa: {
    ...writing,
    method: 'PUT',
    path: '/api/users/:id/mfa-settings',
    summary: 'Say whether a user must have a second factor',
    body: z.strictObject({ enabled: z.boolean() }),
    response: managedUserSchema,
  },
  confirmUser: {
    ...writing,
    method: 'POST',
    path: '/api/users/:id/confirmation',
    summary: 'Confirm a sign-up in place of its link',
    response: managedUserSchema,
  },
  removeUserFactors: {
    ...writing,
    method: 'DELETE',
    path: '/api/users/:id/factors',
    summary: 'For a user who has lost them: remove all factors, and end all sessions',
    response: managedUserSchema,
  },
  sendPasswordReset: {
    ...writing,
    method: 'POST',
    path: '/api/users/:id/password-reset',
    summary: 'Send a user a reset link',
    response: z.object({ link: z.string().nullable().describe('Only for `guardianx admin`') }),
  },
  endUserSessions: {
    ...writing,
    method: 'DELETE',
    path: '/api/users/:id/sessions',
    summary: "End all of a user's sessions",
    response: successSchema,
  },
  deleteUser: {
    ...writing,
    method: 'DELETE',
    path: '/api/users/:id',
    summary: 'Delete an account, unless it is the last administrator',
    response: successSchema,
  },
  clearLockouts: {
    ...writing,
    method: 'DELETE',
    path: '/api/lockouts',
    summary: 'Forget all counted guesses, so that everyone may try again now',
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
