import { z } from 'zod';
import { requiredText, tooLong } from '../validation';

const badEmail = 'Please enter a valid email address.';
export const email = z
  .string(badEmail)
  .trim()
  .toLowerCase()
  .max(254, badEmail)
  .pipe(z.email({ pattern: z.regexes.html5Email, error: badEmail }));

export const required = (message: string) => requiredText(message, 100);

export const personName = {
  firstName: required('First name is required.'),
  lastName: required('Last name is required.'),
};

const noPassword = 'Please enter your password.';
const shortPassword = 'Password must be at least 8 characters.';
export const givenPassword = z.string(noPassword).min(1, noPassword).max(1024, tooLong(1024));
export const newPassword = z.string(shortPassword).min(8, shortPassword).max(1024, tooLong(1024));

export const oneTimeToken = z.string().max(200);

export const useCookie = z
  .boolean()
  .default(false)
  .describe('For browsers: put the refresh token in an HttpOnly cookie, not in the answer');

export const anyone = { upstream: 'auth', access: 'public' } as const;
export const readingOwn = { upstream: 'auth', access: 'profile:read' } as const;
export const writingOwn = { upstream: 'auth', access: 'profile:write' } as const;
