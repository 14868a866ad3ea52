import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { contentSecurityPolicy } from './content-security-policy';

const policy = contentSecurityPolicy();

const always = {
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'x-frame-options': 'DENY',
  'cross-origin-resource-policy': 'same-origin',
  'permissions-policy': 'camera=(), microphone=(), geolocation=(), payment=(), usb=()',
};

/** Browsers heed these only over TLS. Subdomains are not ours to speak for. */
const overTls = {
  'strict-transport-security': 'max-age=31536000',
  'cross-origin-opener-policy': 'same-origin',
};

export function addProtectiveHeaders(app: NestFastifyApplication, publicUrl: string): void {
  const headers = { ...always, ...(publicUrl.startsWith('https:') && overTls) };
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onSend', (_request, reply, _payload, done) => {
      reply.headers(headers);
      // The page brings its own, and so does an avatar.
      if (!reply.hasHeader('content-security-policy'))
        reply.header('content-security-policy', policy);
      done();
    });
}
