import { microsoftClouds } from '@guardianx/contracts';

/** Signing in to Microsoft 365 as oneself ends with the browser asking one of these for a token. */
const microsoftLogins = [...new Set(Object.values(microsoftClouds).map(({ login }) => login))];

/**
 * Should log text ever be mistaken for markup, the browser will still run and load none of it.
 * The nonce is for the rule editor, which writes its own style sheet.
 */
export const contentSecurityPolicy = (styleNonce?: string): string =>
  [
    "default-src 'self'",
    `connect-src 'self' ${microsoftLogins.join(' ')}`,
    "img-src 'self' data:",
    `style-src 'self'${styleNonce ? ` 'nonce-${styleNonce}'` : ''}`,
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join('; ');
