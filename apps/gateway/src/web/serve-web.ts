import staticFiles from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';

/** Should log text ever be mistaken for markup, the browser will still run and load none of it. */
const securityHeaders = {
  'content-security-policy':
    "default-src 'self'; img-src 'self' data:; font-src 'self' data:; style-src 'self' 'unsafe-inline'; " +
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
};

export async function serveWeb(app: NestFastifyApplication, root: string): Promise<void> {
  await app.register(staticFiles, { root, serve: false, cacheControl: false });
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onSend', (request, reply, _payload, done) => {
      // The build puts a hash of its content into the name of every asset.
      const isAsset = request.url.startsWith('/assets/') && reply.statusCode < 400;
      reply
        .headers(securityHeaders)
        .header('cache-control', isAsset ? 'public, max-age=31536000, immutable' : 'no-store');
      done();
    });
}
