import { z } from 'zod';
import {
  anyone,
  email,
  givenPassword,
  newPassword,
  oneTimeToken,
  personName,
  writingOwn,
} from './account-fields';
import { successSchema, type RouteSpec } from './route';

const noticeSchema = successSchema.extend({ message: z.string() });

export const accountRoutes = {
  signUp: {
    ...anyone,
    method: 'POST',
    path: '/api/auth/signup',
    summary: 'Ask for an account. The answer is the same whether or not the address has one',
    body: z.object({
      ...personName,
      email,
      password: newPassword,
      acceptTerms: z.literal(true, 'You must accept the terms and conditions.'),
    }),
    status: 202,
    response: noticeSchema,
  },
  confirmEmail: {
    ...anyone,
    method: 'POST',
    path: '/api/auth/confirm',
    summary: 'Confirm an address, with the token from the link /auth/confirm#token=',
    body: z.object({ token: oneTimeToken }),
    response: successSchema,
  },
  acceptInvitation: {
    ...anyone,
    method: 'POST',
    path: '/api/auth/invitation',
    summary: 'Accept an invitation, with the token from the link /auth/invitation#token=',
    body: z.object({ token: oneTimeToken, ...personName, password: newPassword }),
    response: successSchema,
  },
  forgotPassword: {
    ...anyone,
    method: 'POST',
    path: '/api/auth/forgot-password',
    summary:
      'Ask for a reset link. The answer is the same whether or not the address has an account',
    body: z.object({ email }),
    status: 202,
    response: noticeSchema,
  },
  resetPassword: {
    ...anyone,
    method: 'POST',
    path: '/api/auth/reset-password',
    summary: 'Set a password and end all sessions, with the token from the link /auth/reset#token=',
    body: z.object({ token: oneTimeToken, password: newPassword }),
    response: successSchema,
  },
  changePassword: {
    ...writingOwn,
    method: 'PUT',
    path: '/api/auth/user/password',
    summary: 'Change your password, and end your other sessions',
    body: z.object({
      currentPassword: givenPassword.optional().describe('Needed if the account has one'),
      password: newPassword,
    }),
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
