import { z } from 'zod';
import { factorSchema, sessionSchema, userSchema } from '../access';
import { requiredText } from '../validation';
import { anyone, oneTimeToken, useCookie, writingOwn } from './account-fields';
import { successSchema, type RouteSpec } from './route';

const id = z.string().max(100);
const friendly_name = z.string().trim().max(100).default('');
const phone = z
  .string()
  .overwrite((text) => text.replace(/[\s().-]/g, ''))
  .regex(
    /^\+[1-9]\d{6,14}$/,
    'Please enter the number with its country code, such as +15555550100.',
  );

const code = requiredText('Please enter the code.', 100);
const challenge_id = id.optional().describe('Needed for a phone');
const channel = z.literal('sms').optional();

const challengeSchema = z.object({
  id: z.string(),
  expires_at: z.number().describe('Seconds since 1970'),
});
const recoveryCodes = z.array(z.string()).describe('Shown only in this answer. Each works once');

export const factorRoutes = {
  enrolFactor: {
    ...writingOwn,
    method: 'POST',
    path: '/api/auth/factors',
    summary: 'Begin to add an authenticator app or a phone. It counts once it is verified',
    body: z.discriminatedUnion('factor_type', [
      z.object({
        factor_type: z.literal('totp'),
        friendly_name,
        issuer: z
          .string()
          .trim()
          .regex(/^[^:]{1,50}$/, 'Use up to 50 characters, and no colon')
          .default('GuardianX'),
      }),
      z.object({ factor_type: z.literal('phone'), friendly_name, phone }),
    ]),
    status: 201,
    response: factorSchema.extend({
      totp: z
        .object({ secret: z.string(), uri: z.string(), qr_code: z.string().describe('A data URL') })
        .optional(),
    }),
  },
  challengeFactor: {
    ...writingOwn,
    method: 'POST',
    path: '/api/auth/factors/:id/challenge',
    summary: 'Ask for a code. A phone is sent one; an app needs no challenge',
    body: z.object({ channel }).default({}),
    response: challengeSchema,
  },
  verifyFactor: {
    ...writingOwn,
    method: 'POST',
    path: '/api/auth/factors/:id/verify',
    summary: 'Prove a factor. A first one ends your other sessions, and brings recovery codes',
    body: z.object({ code, challenge_id }),
    response: z.object({ user: userSchema, recovery_codes: recoveryCodes.optional() }),
  },
  removeFactor: {
    ...writingOwn,
    method: 'DELETE',
    path: '/api/auth/factors/:id',
    summary: 'Remove one of your factors',
    response: successSchema,
  },
  renewRecoveryCodes: {
    ...writingOwn,
    method: 'POST',
    path: '/api/auth/recovery-codes',
    summary: 'Replace your recovery codes',
    response: z.object({ recovery_codes: recoveryCodes }),
  },
  challengeSignIn: {
    ...anyone,
    method: 'POST',
    path: '/api/auth/mfa/challenge',
    summary: 'Ask for a code for the second step of a sign-in',
    body: z.object({ mfa_token: oneTimeToken, factor_id: id, channel }),
    response: challengeSchema,
  },
  verifySignIn: {
    ...anyone,
    method: 'POST',
    path: '/api/auth/mfa/verify',
    summary: "Finish a sign-in with a factor's code, or with a recovery code",
    body: z.object({
      mfa_token: oneTimeToken,
      factor_id: id.optional().describe('Left out for a recovery code'),
      challenge_id,
      code,
      useCookie,
    }),
    response: sessionSchema,
  },
} as const satisfies Record<string, RouteSpec>;
