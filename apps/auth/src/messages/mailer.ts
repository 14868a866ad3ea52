import { messageOf } from '@guardianx/contracts';
import { Injectable, Logger } from '@nestjs/common';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTransport } from 'nodemailer';
import { AuthSettings, isLoopback } from '../settings';
import type { Letter } from './letters';

const retriesAfterMs = [2000, 30_000, 300_000];

function transportFor(given: string) {
  const url = new URL(given);
  // Left to choose, the library sends in the clear to a server that offers no STARTTLS.
  if (!isLoopback(url) && !url.searchParams.has('requireTLS'))
    url.searchParams.set('requireTLS', 'true');
  return createTransport(url.href);
}

@Injectable()
export class Mailer {
  private readonly logger = new Logger('Mail');
  private readonly transport: ReturnType<typeof transportFor> | undefined;

  constructor(private readonly settings: AuthSettings) {
    this.transport = settings.mail && transportFor(settings.mail.url);
  }

  /** It does not wait: how long mail takes would tell whether any was sent. */
  send(to: string, letter: Letter): void {
    if (this.transport) void this.deliver(to, letter);
    else if (letter.link)
      this.logger.warn(`No mail server is set. For ${to}: ${letter.subject}: ${letter.link}`);
  }

  private async deliver(address: string, { subject, text }: Letter): Promise<void> {
    const mail = { from: this.settings.mail?.from, to: { name: '', address }, subject, text };
    for (const waitMs of [...retriesAfterMs, undefined]) {
      try {
        await this.transport?.sendMail(mail);
        return;
      } catch (error) {
        // In SMTP a 5xx is final, and a 4xx asks for another try.
        const { responseCode = 0 } = error as { responseCode?: number };
        const isFinal = responseCode >= 500 || waitMs === undefined;
        const next = isFinal ? 'Giving up.' : 'Trying again.';
        this.logger.warn(`"${subject}" did not reach ${address}: ${messageOf(error)}. ${next}`);
        if (isFinal) return;
        await sleep(waitMs, undefined, { ref: false });
      }
    }
  }
}
