import type { Integration, StreamHealth } from '@guardianx/contracts';
import { isHeld, type Lease } from '../leases/leases';
import type { IntegrationRecord } from './integration-record';
import type { IntegrationState } from './stream-states';

type Found = (Lease & Partial<IntegrationState>) | undefined;

function stateOf(record: IntegrationRecord, found: Found): Integration['state'] {
  if (!record.settings.active) return 'paused';
  const tried = record.streams
    .map(({ id }) => found?.streams?.[id])
    .filter((stream) => stream?.revision === record.revision);
  const failing = tried.filter((stream) => stream?.problem).length;
  if (failing > 0) return failing === record.streams.length ? 'failing' : 'degraded';
  const hasTried = tried.length > 0 || record.streams.length === 0;
  return hasTried && isHeld(found) ? 'connected' : 'connecting';
}

function latest<T>(values: (T | null)[], timeOf: (value: T) => string): T | null {
  const known = values.filter((value) => value !== null);
  return known.sort((a, b) => timeOf(a).localeCompare(timeOf(b))).at(-1) ?? null;
}

export function describeIntegration(record: IntegrationRecord, found?: Found): Integration {
  const streams = record.streams.map(({ id, label }): StreamHealth => {
    const state = found?.streams?.[id] ?? {};
    return {
      id,
      label,
      lastSync: state.lastSync?.toISOString() ?? null,
      problem: (state.revision === record.revision ? state.problem : null) ?? null,
      lastError: state.lastError ?? null,
      retryAt: state.retryAt?.toISOString() ?? null,
      stored: state.stored ?? 0,
      skipped: state.skipped ?? 0,
      lastSkip: state.lastSkip ?? null,
    };
  });
  return {
    id: record._id,
    kind: record.settings.kind,
    name: record.settings.name,
    state: stateOf(record, found),
    settings: record.settings,
    secretsSet: Object.keys(record.sealedSecrets),
    lastSync: latest(
      streams.map(({ lastSync }) => lastSync),
      String,
    ),
    lastError: latest(
      streams.map(({ lastError }) => lastError),
      ({ at }) => at,
    ),
    streams,
    createdAt: record.createdAt.toISOString(),
  };
}
