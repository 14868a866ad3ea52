import { z } from 'zod';
import { limits } from '../limits';
import type { Protocol, RouteSpec } from './route';

const get = (protocol: Protocol, path: string, summary: string) =>
  ({
    method: 'GET',
    path,
    protocol,
    upstream: 'ingestion',
    access: 'events:write',
    summary,
    response: z.record(z.string(), z.unknown()),
  }) as const;

const post = (protocol: Protocol, path: string, summary: string, ...rawBody: string[]) =>
  ({
    ...get(protocol, path, summary),
    method: 'POST',
    rawBody,
    bodyBytes: limits.ingestBodyBytes,
  }) as const;

const json = 'application/json';

const hec = '/services/collector';
const hecEvents = (path: string) => post('splunk-hec', hec + path, 'Splunk HEC: send events', json);
const hecRaw = (path: string) =>
  post('splunk-hec', hec + path, 'Splunk HEC: send lines of text', 'text/plain');
const hecHealth = (path: string) =>
  ({ ...get('splunk-hec', hec + path, 'Splunk HEC: health'), access: 'public' }) as const;

const elastic = '/elasticsearch';
const bulk = (path: string) =>
  post('elasticsearch', path, 'Elasticsearch: send documents', 'application/x-ndjson');

/** Other products' protocols, so that their shippers need no change but the address. */
export const shipperRoutes = {
  hecSend: hecEvents(''),
  hecSendEvent: hecEvents('/event'),
  hecSendEventV1: hecEvents('/event/1.0'),

  hecSendRaw: hecRaw('/raw'),
  hecSendRawV1: hecRaw('/raw/1.0'),
  hecHealth: hecHealth('/health'),
  hecHealthV1: hecHealth('/health/1.0'),
  hecOptions: { ...hecHealth('/event/1.0'), method: 'OPTIONS' },
  hecAcknowledge: {
    ...get('splunk-hec', `${hec}/ack`, 'Splunk HEC: ask whether requests were stored'),
    method: 'POST',
    body: z.object({ acks: z.array(z.number()).max(10_000) }),
  },

  elasticInfo: get('elasticsearch', elastic, 'Elasticsearch: the version'),
  elasticAsk: get('elasticsearch', `${elastic}/*`, 'Elasticsearch: what shippers ask at start'),
  elasticSetUp: {
    ...post(
      'elasticsearch',
      `${elastic}/*`,
      'Elasticsearch: set-up steps, which are ignored',
      json,
    ),
    method: 'PUT',
  },
  elasticBulk: bulk(`${elastic}/_bulk`),
  elasticBulkAtRoot: bulk('/_bulk'),
  elasticBulkToIndex: bulk(`${elastic}/:index/_bulk`),
  elasticBulkToType: bulk(`${elastic}/:index/:type/_bulk`),
  elasticSendDocument: {
    ...post('elasticsearch', `${elastic}/:index/:type`, 'Elasticsearch: send one document', json),
    status: 201,
  },

  otlpSendLogs: post('otlp', '/v1/logs', 'OTLP/HTTP: send logs', json, 'application/x-protobuf'),
} as const satisfies Record<string, RouteSpec>;
