import { z } from 'zod';
import { successSchema, type RouteSpec } from './route';

const ipRestrictionSchema = z.object({ id: z.string(), ip: z.string(), description: z.string() });
export type IpRestriction = z.infer<typeof ipRestrictionSchema>;

const policySchema = z.strictObject({
  requireMfa: z.boolean().describe('Everyone must have a second factor'),
  allowSignUp: z.boolean().describe('Without it, new accounts are by invitation'),
});
export type SecurityPolicy = z.infer<typeof policySchema>;

const managing = { upstream: 'auth', access: 'security:write' } as const;

export const securityPolicyRoutes = {
  getSecurityPolicy: {
    ...managing,
    method: 'GET',
    path: '/api/security-policy',
    summary: 'What holds for all accounts',
    response: policySchema,
  },
  updateSecurityPolicy: {
    ...managing,
    method: 'PATCH',
    path: '/api/security-policy',
    summary: 'Change what holds for all accounts',
    body: policySchema.partial(),
    response: policySchema,
  },
  listIpRestrictions: {
    ...managing,
    method: 'GET',
    path: '/api/ip-restrictions',
    summary: 'The only addresses that are let in. An empty list lets in all',
    response: z.object({ ipRestrictions: z.array(ipRestrictionSchema), yourAddress: z.string() }),
  },
  addIpRestriction: {
    ...managing,
    method: 'POST',
    path: '/api/ip-restrictions',
    summary: 'Let in an address or a CIDR range. A list that leaves you out is refused',
    body: z.strictObject({
      ip: z.string().trim().min(1, 'IP address is required.').max(60),
      description: z.string().trim().max(200).default(''),
    }),
    status: 201,
    response: ipRestrictionSchema,
  },
  removeIpRestriction: {
    ...managing,
    method: 'DELETE',
    path: '/api/ip-restrictions/:id',
    summary: 'Remove an entry. A list that leaves you out is refused',
    response: successSchema,
  },
  clearIpRestrictions: {
    ...managing,
    method: 'DELETE',
    path: '/api/ip-restrictions',
    summary: 'Empty the list, and so let in every address',
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
