import { z } from 'zod';
import { between, port, text, webUrl } from './kinds';

export const processSettings = z.object({
  GUARDIANX_LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error'])
    .default('info')
    .describe('`debug`, `info`, `warn` or `error`. See [Logs](monitoring.md#logs)'),
  GUARDIANX_METRICS_PORT: port
    .optional()
    .describe(
      'Serves [`/metrics`](monitoring.md) on `GUARDIANX_HOST` with no token. `up` takes this port and the next two, one for each process',
    ),
  GUARDIANX_DRAIN_DELAY_SECONDS: between(0, 600)
    .default(0)
    .describe(
      'How long requests are still served [after SIGTERM](operations.md#stopping), while readiness fails',
    ),
  GUARDIANX_DRAIN_SECONDS: between(1, 600).default(10).describe('The time to finish after that'),
});

const listens = (service: string, fallback: number) =>
  port.default(fallback).describe(`Where \`${service}\` listens`);
const foundAt = (service: string, fallback: number) =>
  webUrl.default(`http://127.0.0.1:${fallback}`).describe(`Where the others find \`${service}\``);
const ownHost = (of: string) =>
  text.meta({ unset: '`GUARDIANX_HOST`', description: `The same, for ${of}` });

export const addressSettings = z.object({
  GUARDIANX_HOST: z.string().default('127.0.0.1').describe('The address that services listen on'),
  GUARDIANX_GATEWAY_HOST: ownHost('the gateway'),
  GUARDIANX_SYSLOG_HOST: ownHost('syslog and panels'),
  GUARDIANX_SYSLOG_PORT: port.default(5514).describe("The built-in listener's, for UDP and TCP"),
  GUARDIANX_GATEWAY_PORT: listens('gateway', 8080),
  GUARDIANX_AUTH_PORT: listens('auth', 8081),
  GUARDIANX_INGESTION_PORT: listens('ingestion', 8082),
  GUARDIANX_CORRELATION_PORT: listens('correlation', 8083),
  GUARDIANX_AUDIT_PORT: listens('audit', 8084),
  GUARDIANX_O365_CONNECTOR_PORT: listens('o365-connector', 8085),
  GUARDIANX_THREAT_FEED_PORT: listens('threat-feed', 8086),
  GUARDIANX_ANOMALY_PORT: listens('anomaly', 8087),
  GUARDIANX_PHYSICAL_PORT: listens('physical', 8088),
  GUARDIANX_RESPONSE_PORT: listens('response', 8089),
  GUARDIANX_AUTH_URL: foundAt('auth', 8081),
  GUARDIANX_INGESTION_URL: foundAt('ingestion', 8082),
  GUARDIANX_SEARCH_URL: webUrl.optional().meta({
    unset: '`GUARDIANX_INGESTION_URL`',
    description: 'Where they find `ingestion:search`, if it runs apart',
  }),
  GUARDIANX_CORRELATION_URL: foundAt('correlation', 8083),
  GUARDIANX_AUDIT_URL: foundAt('audit', 8084),
  GUARDIANX_O365_CONNECTOR_URL: foundAt('o365-connector', 8085),
  GUARDIANX_THREAT_FEED_URL: foundAt('threat-feed', 8086),
  GUARDIANX_ANOMALY_URL: foundAt('anomaly', 8087),
  GUARDIANX_PHYSICAL_URL: foundAt('physical', 8088),
  GUARDIANX_RESPONSE_URL: foundAt('response', 8089),
});

/** Each is read by the command that uses it. */
export const commandSettings = z.object({
  GUARDIANX_URL: webUrl
    .optional()
    .meta({ unset: 'The local instance', description: 'Stands for `--url`' }),
  GUARDIANX_TOKEN: text.meta({ secret: 'value', description: 'Stands for `--token`' }),
  GUARDIANX_CACHE_DIR: text.meta({
    unset: '`guardianx` under `XDG_CACHE_HOME` or `~/.cache`',
    description: 'Where `up` [installs Kafka and MongoDB](operations.md#kafka-and-mongodb)',
  }),
});
