import {
  createCipheriv,
  createDecipheriv,
  createHash,
  hkdfSync,
  randomBytes,
  timingSafeEqual,
} from 'node:crypto';

/** One key for each purpose, so that a leak or a misuse of one never reaches another. */
export function deriveKey(secret: string, purpose: string): Buffer {
  return Buffer.from(hkdfSync('sha256', secret, '', `guardianx/v1/${purpose}`, 32));
}

/** Every replica derives the same token, and it is worth nothing once an account exists. */
export function setupToken(secret: string): string {
  return deriveKey(secret, 'first-administrator').toString('base64url');
}

export const randomToken = (): string => randomBytes(32).toString('base64url');

/** Tokens are long and random, so a fast hash protects them as well as a slow one would. */
export const hashToken = (token: string): string =>
  createHash('sha256').update(token).digest('hex');

export function sameToken(a: string, b: string): boolean {
  return timingSafeEqual(Buffer.from(hashToken(a)), Buffer.from(hashToken(b)));
}

/** Encrypts and authenticates text as `v1.<nonce>.<tag>.<ciphertext>`. */
export function seal(key: Buffer, text: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  const sealed = Buffer.concat([cipher.update(text, 'utf8'), cipher.final()]);
  return [
    'v1',
    ...[nonce, cipher.getAuthTag(), sealed].map((part) => part.toString('base64url')),
  ].join('.');
}

/** Gives undefined for text that another key sealed, or that was changed. */
export function unseal(key: Buffer, text: string): string | undefined {
  const [version, ...parts] = text.split('.');
  const [nonce, tag, sealed] = parts.map((part) => Buffer.from(part, 'base64url'));
  if (version !== 'v1' || !nonce || !tag || !sealed) return undefined;
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, nonce, { authTagLength: 16 });
    decipher.setAuthTag(tag);
    return Buffer.concat([decipher.update(sealed), decipher.final()]).toString('utf8');
  } catch {
    return undefined;
  }
}
