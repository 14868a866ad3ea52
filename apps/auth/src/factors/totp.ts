import { Secret, TOTP } from 'otpauth';
import { renderSVG } from 'uqr';

export const newTotpKey = (): string => new Secret({ size: 20 }).base32;

/** What an authenticator app is given: RFC 6238 with its defaults, which every app supports. */
export function enrolmentOf(secret: string, issuer: string, label: string) {
  const uri = new TOTP({ secret, issuer, label }).toString();
  const svg = Buffer.from(renderSVG(uri, { ecc: 'M', border: 4 }));
  return { secret, uri, qr_code: `data:image/svg+xml;base64,${svg.toString('base64')}` };
}

/** The 30-second step whose code this is. A clock may be one step out, either way. */
export function stepOf(secret: string, code: string, timestamp: number): number | undefined {
  // The library throws on a code whose letters take more than a byte.
  if (!/^\d{6}$/.test(code)) return undefined;
  const totp = new TOTP({ secret });
  const drift = totp.validate({ token: code, timestamp, window: 1 });
  return drift === null ? undefined : totp.counter({ timestamp }) + drift;
}
