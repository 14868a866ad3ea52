import { ConsoleLogger } from '@nestjs/common';

const frameworkContexts = new Set([
  'NestFactory',
  'NestApplication',
  'NestMicroservice',
  'InstanceLoader',
  'RoutesResolver',
  'RouterExplorer',
  'WebSocketsController',
]);

/** Text on a terminal and JSON Lines elsewhere, without Nest's line for every module and route. */
export class ServiceLogger extends ConsoleLogger {
  constructor() {
    super({
      prefix: 'GuardianX',
      json: !process.stdout.isTTY,
      logLevels: ['log', 'warn', 'error', 'fatal'],
    });
  }

  override log(message: unknown, ...rest: unknown[]): void {
    if (!frameworkContexts.has(rest.at(-1) as string)) super.log(message, ...rest);
  }

  /** Nest sends only errors to standard error, but warnings need an operator's eye as well. */
  protected override printMessages(
    ...[messages, context, level, , ...rest]: Parameters<ConsoleLogger['printMessages']>
  ): void {
    super.printMessages(messages, context, level, level === 'log' ? 'stdout' : 'stderr', ...rest);
  }
}
