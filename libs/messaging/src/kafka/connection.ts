import { Kafka, logLevel, type ISocketFactory, type SASLOptions } from 'kafkajs';
import { messageOf } from '../errors';

export interface Connection {
  brokers: string[];
  /** Each in PEM. */
  tls?: { ca?: string; cert?: string; key?: string };
  sasl?: {
    mechanism: 'plain' | 'scram-sha-256' | 'scram-sha-512';
    username: string;
    password: string;
  };
}

export function createClient(
  clientId: string,
  { brokers, tls, sasl }: Connection,
  socketFactory?: ISocketFactory,
): Kafka {
  return new Kafka({
    clientId,
    brokers,
    ssl: tls,
    sasl: sasl as SASLOptions | undefined,
    socketFactory,
    connectionTimeout: 5000,
    // Each failure that matters is reported once by its caller, not at every retry.
    logLevel: logLevel.NOTHING,
  });
}

/**
 * What to tell the operator of a failure that no waiting will mend. It goes by the text, because
 * kafkajs wraps a socket's error in its own and keeps little else.
 */
export function refusalOf(error: unknown, { sasl }: Connection): string | undefined {
  const said = messageOf(error);
  if (/authentication failed|SASL mechanism/i.test(said) && !/connection|timed? ?out/i.test(said))
    return `Kafka refused the user "${sasl?.username ?? ''}". Check KAFKA_SASL_MECHANISM, KAFKA_SASL_USERNAME and KAFKA_SASL_PASSWORD (${said})`;
  if (/alert (bad|unknown) (certificate|ca)|alert certificate/i.test(said))
    return `Kafka wants a client certificate that it trusts. Check KAFKA_TLS_CERT_FILE (${said})`;
  if (/certificate/i.test(said))
    return `Kafka's certificate is not trusted. Check KAFKA_TLS_CA_FILE, and that it is for the name in KAFKA_BROKERS (${said})`;
  if (/not authorized|authorization failed/i.test(said))
    return `Kafka's ACLs do not let this user create or use the topics (${said})`;
  return undefined;
}
