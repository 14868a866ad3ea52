import type { CollectorSettings, ListenerSettings, SourceSettings } from '@guardianx/contracts';
import { deriveKey, seal, unseal } from '@guardianx/credentials';
import type { Collection, Db } from 'mongodb';

export interface SourceRecord<Settings = SourceSettings> {
  _id: string;
  v: 1;
  name: string;
  /** Without the secret. */
  settings: Settings;
  /** A collector's token, or a listener's private key. */
  sealedSecret?: string;
  active: boolean;
  /** Counts changes, so that each replica can tell what it has to restart. */
  revision: number;
  createdAt: Date;
  changedAt: Date;
}

export type Collector = SourceRecord<CollectorSettings>;
export type Listener = SourceRecord<ListenerSettings>;

export const sourcesOf = (db: Db): Collection<SourceRecord> => db.collection('sources');

export const isCollector = (source: SourceRecord): source is Collector => 'url' in source.settings;
export const isListener = (source: SourceRecord): source is Listener => 'port' in source.settings;

const keyOf = (installationSecret: string) => deriveKey(installationSecret, 'source-secrets');

export const sealSecret = (installationSecret: string, secret: string): string =>
  seal(keyOf(installationSecret), secret);

export function secretOf(installationSecret: string, source: SourceRecord): string | undefined {
  if (source.sealedSecret === undefined) return undefined;
  const secret = unseal(keyOf(installationSecret), source.sealedSecret);
  if (secret !== undefined) return secret;
  throw new Error('Its token or key was saved under another GUARDIANX_SECRET. Enter it again');
}

/** Takes the secret out of settings as they were given. */
export function splitSecret(given: SourceSettings): { settings: SourceSettings; secret?: string } {
  if ('url' in given) {
    const { authToken, ...settings } = given;
    return { settings, secret: authToken?.trim() };
  }
  if (given.type !== 'syslog') return { settings: given };
  const { privateKey, ...settings } = given;
  return { settings, secret: privateKey };
}
