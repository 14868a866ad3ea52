import '@fastify/static';
import { Route } from '@guardianx/platform';
import { Controller, NotFoundException, Res } from '@nestjs/common';
import { SkipThrottle } from '@nestjs/throttler';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { WebPage } from './web-page';

/** One page is dozens of files, and a whole team may load them from behind one proxy. */
@SkipThrottle()
@Controller()
export class WebController {
  constructor(private readonly webPage: WebPage) {}

  @Route({
    method: 'GET',
    path: '*',
    upstream: 'gateway',
    access: 'public',
    summary: 'The web app',
    response: z.string(),
  })
  async page(@Res() reply: FastifyReply): Promise<void> {
    const [path = ''] = reply.request.url.split('?');
    // The app draws its own "not found" page, but a program or a script tag must get a real 404.
    if (/^\/(api|\.well-known)(\/|$)/.test(path)) throw new NotFoundException(`Cannot GET ${path}`);
    const isFile = /^\/(assets\/[\w.-]+|[\w-]+\.\w+)$/.test(path);
    await (isFile && path !== '/index.html' ? reply.sendFile(path) : this.webPage.send(reply));
  }
}
