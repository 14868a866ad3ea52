import { integrationKinds, type IntegrationSettings } from '@guardianx/contracts';
import { deriveKey, seal, unseal } from '@guardianx/credentials';
import type { Collection, Db } from 'mongodb';
import type { Stream } from '../connector';
import { IntegrationError } from '../integration-error';

export interface IntegrationRecord {
  _id: string;
  v: 1;
  /** Without the secrets. */
  settings: Pick<IntegrationSettings, 'kind' | 'name' | 'active' | 'pollingInterval'> &
    Record<string, unknown>;
  sealedSecrets: Record<string, string>;
  /** So that they can be listed without the secrets. */
  streams: Pick<Stream, 'id' | 'label'>[];
  revision: number;
  /** It stays, unlisted and with no secrets, until what it has kept is gone too. */
  deleted: boolean;
  /** Counts the requests to collect now. */
  syncRequests: number;
  createdAt: Date;
}

export const integrationsOf = (db: Db): Collection<IntegrationRecord> =>
  db.collection('integrations');

const keyOf = (installationSecret: string) => deriveKey(installationSecret, 'integration-secrets');

export function sealSettings(
  installationSecret: string,
  given: IntegrationSettings,
): Pick<IntegrationRecord, 'settings' | 'sealedSecrets'> {
  const { secrets } = integrationKinds[given.kind];
  const entries = Object.entries<unknown>(given).filter(([, value]) => value !== undefined);
  const open = entries.filter(([name]) => !secrets.includes(name));
  const sealed = entries
    .filter(([name]) => secrets.includes(name))
    .map(([name, value]) => [name, seal(keyOf(installationSecret), String(value))] as const);
  return {
    settings: Object.fromEntries(open) as IntegrationRecord['settings'],
    sealedSecrets: Object.fromEntries(sealed),
  };
}

/** A record's settings with their secrets, after `changes`, in which null removes a setting. */
export function unsealSettings(
  installationSecret: string,
  { settings, sealedSecrets }: IntegrationRecord,
  changes: Record<string, unknown> = {},
): Record<string, unknown> {
  const kept = Object.entries(sealedSecrets).filter(([name]) => !(name in changes));
  const secrets = kept.map(([name, sealed]) => {
    const secret = unseal(keyOf(installationSecret), sealed);
    if (secret !== undefined) return [name, secret] as const;
    const message = `Its ${name} was saved under another GUARDIANX_SECRET. Enter it again`;
    throw new IntegrationError('authentication', message);
  });
  const all = Object.entries({ ...settings, ...Object.fromEntries(secrets), ...changes });
  return Object.fromEntries(all.filter(([, value]) => value !== null));
}
