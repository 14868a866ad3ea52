import { messageOf } from '@guardianx/contracts';
import { BadGatewayException, ConflictException, Injectable, Logger } from '@nestjs/common';
import { AuthSettings, type SmsSettings } from '../settings';

/** Posts to any gateway that takes a flat form or JSON object. */
@Injectable()
export class SmsGateway {
  private readonly logger = new Logger('SMS');

  constructor(private readonly settings: AuthSettings) {}

  requireSetUp(): SmsSettings {
    if (this.settings.sms) return this.settings.sms;
    throw new ConflictException('Phone codes are not set up. Ask an administrator.');
  }

  /** It tries once: a second try could send, and cost, a second text. */
  async send(to: string, text: string): Promise<void> {
    const { url, authorization, format, fields } = this.requireSetUp();
    const filled = new Map([
      ['{to}', to],
      ['{text}', text],
    ]);
    const values = Object.fromEntries(
      fields.map(([name, value]) => [name, filled.get(value) ?? value]),
    );
    const isJson = format === 'json';
    try {
      const response = await fetch(url, {
        method: 'POST',
        headers: {
          ...(authorization && { authorization }),
          ...(isJson && { 'content-type': 'application/json' }),
        },
        body: isJson ? JSON.stringify(values) : new URLSearchParams(values),
        redirect: 'error',
        signal: AbortSignal.timeout(10_000),
      });
      // Its body may repeat the code, so it stays out of the log.
      await response.body?.cancel();
      if (!response.ok) throw new Error(`it answered ${response.status}`);
    } catch (error) {
      // A bad URL or header is quoted in the error itself, and only a network's fault has a cause.
      const reason =
        error instanceof TypeError ? (error.cause ?? 'its settings are not valid') : error;
      this.logger.warn(`${url.host} took no text: ${messageOf(reason)}`);
      throw new BadGatewayException('The code could not be sent. Please try again later.');
    }
  }
}
