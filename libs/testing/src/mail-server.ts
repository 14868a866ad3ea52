import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';
import { eventually } from './eventually';

export interface Mail {
  to: string;
  subject: string;
  text: string;
  link: string | undefined;
  token: string | undefined;
}

/** A real SMTP server on loopback, which keeps what it is sent. */
export class MailServer {
  readonly mails: Mail[] = [];
  /** SMTP codes with which to refuse the next mails. */
  readonly refusals: number[] = [];
  private readonly taken = new Set<Mail>();

  private readonly server = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: (_address, _session, done) => {
      const responseCode = this.refusals.shift();
      done(responseCode ? Object.assign(new Error('Not now'), { responseCode }) : null);
    },
    onData: (stream, { envelope }, done) => {
      const to = envelope.rcptTo.map(({ address }) => address).join();
      buffer(stream)
        .then((raw) => this.keep(to, raw))
        .then(() => done(), done);
    },
  });

  static async start(): Promise<MailServer> {
    const mail = new MailServer();
    await once(mail.server.listen(0, '127.0.0.1'), 'listening');
    return mail;
  }

  /** The settings that make an instance send here. */
  get env(): Record<string, string> {
    const { port } = this.server.server.address() as AddressInfo;
    return {
      GUARDIANX_SMTP_URL: `smtp://127.0.0.1:${port}`,
      GUARDIANX_MAIL_FROM: 'GuardianX <guardianx@example.com>',
    };
  }

  /** Waits for a mail that no earlier call has given, with `words` in its subject or text. */
  next(to: string, words = ''): Promise<Mail> {
    return eventually(() => {
      const mail = this.mails.find(
        (it) => it.to === to && `${it.subject}\n${it.text}`.includes(words) && !this.taken.has(it),
      );
      if (!mail) throw new Error(`No mail to ${to} says "${words}"`);
      this.taken.add(mail);
      return mail;
    }, 20_000);
  }

  close(): Promise<void> {
    return new Promise((resolve) => this.server.close(resolve));
  }

  private async keep(to: string, raw: Buffer): Promise<void> {
    const { subject = '', text = '' } = await PostalMime.parse(raw);
    const [link, token] = /http\S+#token=(\S+)/.exec(text) ?? [];
    this.mails.push({ to, subject, text, link, token });
  }
}
