import { createPrivateKey, X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { needing, readBy, secretText, text, whole } from './kinds';

const pemFile = (holds: string, check: (pem: string) => unknown) =>
  readBy((path) => {
    // It would otherwise be quoted in the complaint that there is no such file.
    if (path.includes('-----BEGIN')) throw new Error('must be the path of a file, not its content');
    const pem = readFileSync(path, 'utf8');
    try {
      check(pem);
    } catch (cause) {
      throw new Error(`${path} does not hold ${holds} in PEM`, { cause });
    }
    return pem;
  }).optional();

const certificateFile = pemFile('a certificate', (pem) => new X509Certificate(pem));

export const installationSettings = z.object({
  GUARDIANX_SECRET: z.string().min(32, 'must be at least 32 characters').optional().meta({
    secret: 'value',
    unset: 'Required; `up` makes one',
    description:
      'At least 32 characters, the same for every service. Changing it retires all access tokens, and the secrets of sources and integrations must be entered again, as must authenticator apps; accounts and API keys stay. It also [ends the audit chain](audit.md#verifying)',
  }),
  GUARDIANX_NAMESPACE: z
    .string()
    .regex(/^[A-Za-z0-9-]{1,40}$/, 'must be up to 40 letters, digits and dashes')
    .default('guardianx')
    .describe('Goes in front of every topic, consumer group and database'),
  MONGODB_URI: z
    .string()
    .regex(/^mongodb(\+srv)?:\/\//, 'must start with mongodb://')
    .optional()
    .meta({
      secret: 'password',
      unset: 'Required; `up` starts one',
      description:
        'A replica set, even of one node, with [its credentials and TLS options](#mongodb-with-credentials). The gateway does not need it',
    }),
});

export const kafkaSettings = z
  .object({
    KAFKA_BROKERS: z
      .string()
      .transform((list) => list.split(',').map((broker) => broker.trim()))
      .pipe(z.array(z.string().regex(/^[^\s/@]+:\d+$/, 'must be host:port')))
      .optional()
      .meta({
        unset: 'Required; `up` starts one',
        description: '`host:port`, separated by commas',
      }),
    GUARDIANX_PARTITIONS: whole(1, 1000).default(6).meta({
      unset: "6; 1 on `up`'s broker",
      description:
        'For topics that do not exist yet. It bounds the useful replicas of each role. Do not add partitions later: groups would lose their state',
    }),
    KAFKA_REPLICATION_FACTOR: whole(1, 9).optional().meta({
      unset: '[As the cluster suggests](#replicas)',
      description: 'For topics that do not exist yet. Their creation waits for that many brokers',
    }),
    KAFKA_TLS: z
      .stringbool('must be true or false')
      .optional()
      .meta({ unset: '`false`', description: '`true` encrypts, and verifies the brokers' }),
    KAFKA_TLS_CA_FILE: certificateFile.meta({
      unset: 'The authorities that Node.js trusts',
      description: "A PEM file of the authorities that sign the brokers' certificates",
    }),
    KAFKA_TLS_CERT_FILE: certificateFile.describe('A client certificate, in PEM'),
    KAFKA_TLS_KEY_FILE: pemFile('an unencrypted private key', createPrivateKey).describe(
      'Its private key, in PEM and unencrypted',
    ),
    KAFKA_SASL_MECHANISM: z
      .string()
      .toLowerCase()
      .pipe(z.enum(['plain', 'scram-sha-256', 'scram-sha-512']))
      .optional()
      .describe('`plain`, `scram-sha-256` or `scram-sha-512`'),
    KAFKA_SASL_USERNAME: text.describe('The user for SASL'),
    KAFKA_SASL_PASSWORD: secretText('Its password. With `plain`, only TLS hides it on the wire'),
  })
  .superRefine(
    needing(
      ['KAFKA_TLS_CA_FILE', 'KAFKA_TLS'],
      ['KAFKA_TLS_CERT_FILE', 'KAFKA_TLS'],
      ['KAFKA_TLS_CERT_FILE', 'KAFKA_TLS_KEY_FILE'],
      ['KAFKA_TLS_KEY_FILE', 'KAFKA_TLS_CERT_FILE'],
      ['KAFKA_SASL_MECHANISM', 'KAFKA_SASL_USERNAME'],
      ['KAFKA_SASL_MECHANISM', 'KAFKA_SASL_PASSWORD'],
      ['KAFKA_SASL_USERNAME', 'KAFKA_SASL_MECHANISM'],
      ['KAFKA_SASL_PASSWORD', 'KAFKA_SASL_MECHANISM'],
    ),
  )
  .refine(
    ({ KAFKA_TLS_CERT_FILE: cert, KAFKA_TLS_KEY_FILE: key }) =>
      !cert || !key || new X509Certificate(cert).checkPrivateKey(createPrivateKey(key)),
    'KAFKA_TLS_KEY_FILE is not the key of KAFKA_TLS_CERT_FILE',
  );
