import type { Upstream } from '@guardianx/contracts';
import type { BusOptions } from '@guardianx/messaging';
import type { AddressPolicy, AddressRanges } from './outbound/address-policy';
import type { OutboundSettings } from './outbound/outbound-client';
import { readAllSettings, type Settings } from './settings';

export type ServiceName = Exclude<Upstream, 'search'>;

export interface Address {
  host: string;
  port: number;
}

/** The settings of a process, checked at start. It is a class so that it can be injected. */
export abstract class Config {
  abstract readonly secret: string;
  abstract readonly kafka: BusOptions;
  abstract readonly mongoUri: string | undefined;
  abstract readonly namespace: string;
  abstract readonly logLevel: Settings['GUARDIANX_LOG_LEVEL'];
  abstract readonly metricsAddress: Address | undefined;
  abstract readonly drain: { delayMs: number; withinMs: number };
  abstract readonly listen: Record<ServiceName | 'syslog', Address>;
  abstract readonly upstreams: Record<Exclude<Upstream, 'gateway'>, string>;
  abstract readonly syslogTimezone: string | undefined;
  abstract readonly addressPolicy: AddressPolicy;
  abstract readonly outbound: OutboundSettings;
  abstract readonly trustedProxies: AddressRanges;
  /** The origin that browsers use. Links are built on it, and never on a request's `Host`. */
  abstract readonly publicUrl: string;
  abstract readonly elasticsearchVersion: string;
  abstract readonly retentionDays: number;
  abstract readonly incidentRetentionDays: number;
  abstract readonly backlogLimit: number;
  abstract readonly searchCacheMiB: number;
  abstract readonly settleMs: number;
  abstract readonly detectEveryMs: number;
  abstract readonly attackUrl: string;
  /** The paths of MMDB files. Undefined means the bundled one. */
  abstract readonly geoDatabases: string[] | undefined;
  abstract readonly siteContentFile: string | undefined;
  abstract readonly firstAdmin: { email?: string; password?: string };
}

function kafkaOf(env: Settings): Config['kafka'] {
  if (!env.KAFKA_BROKERS) throw new Error('KAFKA_BROKERS: must be set, as host:port,host:port');
  const { KAFKA_TLS_CA_FILE: ca, KAFKA_TLS_CERT_FILE: cert, KAFKA_TLS_KEY_FILE: key } = env;
  const { KAFKA_SASL_USERNAME: username = '', KAFKA_SASL_PASSWORD: password = '' } = env;
  return {
    brokers: env.KAFKA_BROKERS,
    namespace: env.GUARDIANX_NAMESPACE,
    partitions: env.GUARDIANX_PARTITIONS,
    replicas: env.KAFKA_REPLICATION_FACTOR,
    tls: env.KAFKA_TLS ? { ca, cert, key } : undefined,
    sasl: env.KAFKA_SASL_MECHANISM && { mechanism: env.KAFKA_SASL_MECHANISM, username, password },
  };
}

export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const env = readAllSettings(environment);
  if (!env.GUARDIANX_SECRET) {
    throw new Error(
      'GUARDIANX_SECRET: must be set, to the same value for every service. Make one with `openssl rand -base64 32`',
    );
  }
  const host = env.GUARDIANX_HOST;
  return {
    secret: env.GUARDIANX_SECRET,
    kafka: kafkaOf(env),
    mongoUri: env.MONGODB_URI,
    namespace: env.GUARDIANX_NAMESPACE,
    logLevel: env.GUARDIANX_LOG_LEVEL,
    metricsAddress: env.GUARDIANX_METRICS_PORT
      ? { host, port: env.GUARDIANX_METRICS_PORT }
      : undefined,
    drain: {
      delayMs: env.GUARDIANX_DRAIN_DELAY_SECONDS * 1000,
      withinMs: env.GUARDIANX_DRAIN_SECONDS * 1000,
    },
    listen: {
      gateway: { host: env.GUARDIANX_GATEWAY_HOST ?? host, port: env.GUARDIANX_GATEWAY_PORT },
      auth: { host, port: env.GUARDIANX_AUTH_PORT },
      ingestion: { host, port: env.GUARDIANX_INGESTION_PORT },
      correlation: { host, port: env.GUARDIANX_CORRELATION_PORT },
      audit: { host, port: env.GUARDIANX_AUDIT_PORT },
      'o365-connector': { host, port: env.GUARDIANX_O365_CONNECTOR_PORT },
      'threat-feed': { host, port: env.GUARDIANX_THREAT_FEED_PORT },
      anomaly: { host, port: env.GUARDIANX_ANOMALY_PORT },
      physical: { host, port: env.GUARDIANX_PHYSICAL_PORT },
      response: { host, port: env.GUARDIANX_RESPONSE_PORT },
      syslog: { host: env.GUARDIANX_SYSLOG_HOST ?? host, port: env.GUARDIANX_SYSLOG_PORT },
    },
    upstreams: {
      auth: env.GUARDIANX_AUTH_URL,
      ingestion: env.GUARDIANX_INGESTION_URL,
      search: env.GUARDIANX_SEARCH_URL ?? env.GUARDIANX_INGESTION_URL,
      correlation: env.GUARDIANX_CORRELATION_URL,
      audit: env.GUARDIANX_AUDIT_URL,
      'o365-connector': env.GUARDIANX_O365_CONNECTOR_URL,
      'threat-feed': env.GUARDIANX_THREAT_FEED_URL,
      anomaly: env.GUARDIANX_ANOMALY_URL,
      physical: env.GUARDIANX_PHYSICAL_URL,
      response: env.GUARDIANX_RESPONSE_URL,
    },
    syslogTimezone: env.GUARDIANX_SYSLOG_TIMEZONE,
    addressPolicy: env.GUARDIANX_OUTBOUND_ALLOW,
    outbound: {
      relay: env.GUARDIANX_OUTBOUND_RELAY,
      answerMs: env.GUARDIANX_OUTBOUND_TIMEOUT_SECONDS * 1000,
    },
    trustedProxies: env.GUARDIANX_TRUSTED_PROXIES,
    publicUrl: new URL(env.GUARDIANX_PUBLIC_URL ?? `http://127.0.0.1:${env.GUARDIANX_GATEWAY_PORT}`)
      .origin,
    elasticsearchVersion: env.GUARDIANX_ELASTICSEARCH_VERSION,
    incidentRetentionDays: env.GUARDIANX_INCIDENT_RETENTION_DAYS,
    retentionDays: env.GUARDIANX_RETENTION_DAYS,
    backlogLimit: env.GUARDIANX_BACKLOG_LIMIT,
    searchCacheMiB: env.GUARDIANX_SEARCH_CACHE_MIB,
    settleMs: env.GUARDIANX_SETTLE_SECONDS * 1000,
    detectEveryMs: env.GUARDIANX_AUTO_DETECT_SECONDS * 1000,
    attackUrl: env.GUARDIANX_ATTACK_URL,
    geoDatabases: env.GUARDIANX_GEO_DATABASES,
    siteContentFile: env.GUARDIANX_SITE_CONTENT,
    firstAdmin: { email: env.GUARDIANX_ADMIN_EMAIL, password: env.GUARDIANX_ADMIN_PASSWORD },
  };
}
