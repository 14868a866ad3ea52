import staticFiles from '@fastify/static';
import type { NestFastifyApplication } from '@nestjs/platform-fastify';
import { WebPage } from './web-page';

export async function serveWeb(app: NestFastifyApplication, root: string): Promise<void> {
  app.get(WebPage).servedFrom(root);
  await app.register(staticFiles, { root, serve: false, cacheControl: false });
  app
    .getHttpAdapter()
    .getInstance()
    .addHook('onSend', (request, reply, _payload, done) => {
      // The build puts a hash of its content into the name of every asset.
      const isAsset = request.url.startsWith('/assets/') && reply.statusCode < 400;
      reply.header('cache-control', isAsset ? 'public, max-age=31536000, immutable' : 'no-store');
      done();
    });
}
