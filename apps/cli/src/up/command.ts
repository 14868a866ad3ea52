import { Command, InvalidArgumentError, Option } from 'commander';
import { parsePort, type UpOptions } from './options';

function portArgument(text: string): number {
  const port = parsePort(text);
  if (port === undefined) throw new InvalidArgumentError('Use a number from 1 to 65535.');
  return port;
}

const epilogue = `
Kafka and MongoDB are installed at the first start, and listen on loopback only.
Ctrl-C stops everything.

Environment:
  GUARDIANX_ADMIN_EMAIL, GUARDIANX_ADMIN_PASSWORD
                          create the first administrator, in place of the printed link
  GUARDIANX_SYSLOG_PORT   the port for syslog, UDP and TCP (default: 5514)
  KAFKA_BROKERS           use this Kafka (host:port,...) and start none
  MONGODB_URI             use this MongoDB replica set and start none

Examples:
  guardianx up --demo
  guardianx up --data-dir /var/lib/guardianx --host 0.0.0.0`;

export const upCommand = new Command('up')
  .description('Run everything: Kafka, MongoDB, the services and the dashboard')
  .option('--data-dir <folder>', 'where events, settings and logs are kept', '.guardianx')
  .addOption(
    new Option('--port <port>', 'the port of the dashboard and the API')
      .env('GUARDIANX_GATEWAY_PORT')
      .argParser(portArgument)
      .default(8080),
  )
  .option('--host <address>', 'where the dashboard, the API and syslog listen (default: 127.0.0.1)')
  .option('--demo', "play a made-up company's traffic and attacks, labelled as demo")
  .addHelpText('after', epilogue)
  .action(async (options: UpOptions) => {
    const { up } = await import('./up');
    await up(options);
  });
