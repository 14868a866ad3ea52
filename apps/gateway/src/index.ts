import replyFrom from '@fastify/reply-from';
import type { ServiceDefinition } from '@guardianx/platform';
import { IoAdapter } from '@nestjs/platform-socket.io';
import { GatewayModule } from './gateway.module';
import { addProtectiveHeaders } from './headers/protective-headers';
import { Site } from './site/site';
import { StreamGateway } from './stream/stream.gateway';
import { showSpentBudgets } from './throttling/spent-budget';
import { serveWeb } from './web/serve-web';

export const service: ServiceDefinition = {
  name: 'gateway',
  modules: () => [GatewayModule],
  async prepare(app, { assets, config }) {
    await app.get(Site).load(assets.siteContent, config.siteContentFile);
    app.useWebSocketAdapter(new IoAdapter(app));
    await app.register(replyFrom, {
      disableCache: true,
      disableRequestLogging: true,
      destroyAgent: true,
      // With the default of 128 connections, that many slow searches would hold up every log.
      undici: { connections: 4096, headersTimeout: 60_000 },
    });
    addProtectiveHeaders(app, config.publicUrl);
    showSpentBudgets(app);
    await serveWeb(app, assets.webRoot);
  },
  endStreams: (app) => app.get(StreamGateway).dismissAll(),
};
