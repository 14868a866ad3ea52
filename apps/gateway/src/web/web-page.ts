import { Injectable, NotFoundException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { randomBytes } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { contentSecurityPolicy } from '../headers/content-security-policy';

/** The web app's one page, with a new nonce each time. */
@Injectable()
export class WebPage {
  private file = '';

  servedFrom(root: string): void {
    this.file = join(root, 'index.html');
  }

  async send(reply: FastifyReply): Promise<void> {
    const html = await readFile(this.file, 'utf8').catch(() => {
      throw new NotFoundException('The web app has not been built');
    });
    const nonce = randomBytes(18).toString('base64');
    await reply
      .type('text/html; charset=utf-8')
      .header('content-security-policy', contentSecurityPolicy(nonce))
      .send(html.replace('STYLE_NONCE', nonce));
  }
}
