import { z } from 'zod';

export const permissions = [
  'profile:read',
  'events:read',
  'events:write',
  'searches:write',
  'alerts:read',
  'alerts:write',
  'alerts:reopen',
  'rules:read',
  'rules:write',
  'sources:read',
  'sources:write',
  'demo:write',
  'api-keys:write',
  'system:read',
] as const;
export const permissionSchema = z.enum(permissions);
export type Permission = z.infer<typeof permissionSchema>;

export const roles = ['admin', 'analyst', 'viewer', 'pending'] as const;
export const roleSchema = z.enum(roles);
export type Role = z.infer<typeof roleSchema>;

const viewing: Permission[] = [
  'profile:read',
  'events:read',
  'alerts:read',
  'rules:read',
  'sources:read',
];

export const rolePermissions: Record<Role, readonly Permission[]> = {
  admin: permissions,
  analyst: [...viewing, 'events:write', 'searches:write', 'alerts:write', 'rules:write'],
  viewer: viewing,
  pending: ['profile:read'],
};

/** What an API key may be given. A key can never make keys or act as a person. */
export const apiKeyScopeSchema = permissionSchema.exclude([
  'profile:read',
  'api-keys:write',
  'alerts:reopen',
  'demo:write',
]);

export const userSchema = z.object({
  id: z.string(),
  email: z.string(),
  role: roleSchema,
  user_metadata: z.object({
    first_name: z.string(),
    last_name: z.string(),
    avatar_url: z.string().nullable(),
  }),
  factors: z.array(z.object({ factor_type: z.enum(['totp', 'phone']), status: z.string() })),
});
export type User = z.infer<typeof userSchema>;

export const sessionSchema = z.object({
  access_token: z.string(),
  refresh_token: z.string().optional().describe('Left out where it travels in the cookie'),
  token_type: z.literal('bearer'),
  expires_in: z.number().describe('Seconds'),
  expires_at: z.number().describe('Seconds since 1970'),
  user: userSchema,
});
export type Session = z.infer<typeof sessionSchema>;

export const apiKeySchema = z.object({
  id: z.string(),
  name: z.string(),
  scopes: z.array(apiKeyScopeSchema),
  source: z.string().nullable().describe('The only source that the key may send as'),
  createdAt: z.iso.datetime(),
});
export type ApiKey = z.infer<typeof apiKeySchema>;
