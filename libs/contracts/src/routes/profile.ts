import { z } from 'zod';
import { limits } from '../limits';
import { anyone, personName, readingOwn, writingOwn } from './account-fields';
import type { RouteSpec } from './route';

const profileSchema = z.object({
  id: z.string(),
  first_name: z.string(),
  last_name: z.string(),
  avatar_url: z.string().nullable(),
  updated_at: z.iso.datetime(),
});
export type Profile = z.infer<typeof profileSchema>;

const imageTypes = ['image/png', 'image/jpeg', 'image/webp', 'image/gif'];

export const profileRoutes = {
  getProfile: {
    ...readingOwn,
    method: 'GET',
    path: '/api/profile',
    summary: 'Your profile',
    response: profileSchema,
  },
  updateProfile: {
    ...writingOwn,
    method: 'PATCH',
    path: '/api/profile',
    summary: 'Change your names',
    body: z
      .strictObject({ first_name: personName.firstName, last_name: personName.lastName })
      .partial(),
    response: profileSchema,
  },
  uploadAvatar: {
    ...writingOwn,
    method: 'PUT',
    path: '/api/profile/avatar',
    summary: 'Set your avatar. Its content decides its type',
    rawBody: [...imageTypes, 'application/octet-stream'],
    bodyBytes: limits.avatarBytes,
    response: profileSchema,
  },
  removeAvatar: {
    ...writingOwn,
    method: 'DELETE',
    path: '/api/profile/avatar',
    summary: 'Remove your avatar',
    response: profileSchema,
  },
  getAvatar: {
    ...anyone,
    method: 'GET',
    path: '/api/avatars/:userId/:file',
    summary: 'An avatar, for whoever has its address',
    response: z.string(),
    responseTypes: imageTypes,
  },
} as const satisfies Record<string, RouteSpec>;
