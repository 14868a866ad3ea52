import { ConsoleLogger, type LogLevel } from '@nestjs/common';
import type { Config } from '../config';
import { secretHider } from '../settings';
import { currentRequestId } from './request-id';

const frameworkContexts = new Set([
  'NestFactory',
  'NestApplication',
  'NestMicroservice',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'WebSocketsController',
]);

const levels: LogLevel[] = ['debug', 'log', 'warn', 'error', 'fatal'];

/** Text on a terminal and JSON Lines elsewhere, without Nest's line for every module and route. */
export class ServiceLogger extends ConsoleLogger {
  private readonly hideSecrets = secretHider(process.env);

  constructor(from: Config['logLevel']) {
    super({
      prefix: 'GuardianX',
      json: !process.stdout.isTTY,
      compact: true,
      flattenParams: true,
      logLevels: levels.slice(levels.indexOf(from === 'info' ? 'log' : from)),
    });
  }

  override log(message: unknown, ...rest: unknown[]): void {
    if (!frameworkContexts.has(rest.at(-1) as string)) super.log(message, ...rest);
  }

  protected override printMessages(
    ...[messages, context, level, , stack, fields]: Parameters<ConsoleLogger['printMessages']>
  ): void {
    const requestId = currentRequestId();
    super.printMessages(
      messages.map((message) => this.shown(message)),
      context,
      level,
      // Nest sends only errors to standard error, but warnings need an operator's eye as well.
      level === 'log' || level === 'debug' ? 'stdout' : 'stderr',
      this.shown(stack),
      requestId === undefined ? fields : { requestId, ...fields },
    );
  }

  protected override printStackTrace(stack: string): void {
    super.printStackTrace(this.shown(stack) as string);
  }

  private shown(part: unknown): unknown {
    const text = part instanceof Error ? (part.stack ?? part.message) : part;
    return typeof text === 'string' ? this.hideSecrets(text) : text;
  }
}
