import type { IntegrationKind, SettingsOf } from '@guardianx/contracts';

export interface CollectedRecord {
  /** The same for every delivery of a record, and another once the record has changed. */
  identity: string;
  record: object;
}

export interface Skip {
  identity: string;
  reason: string;
}

export interface LogOptions {
  source: string;
  sourceType: string;
  /** History from before the integration was set up. */
  backfill?: boolean;
  /** For how long the service may deliver a record again. The default is ten days. */
  rememberDays?: number;
}

/** One attempt of one stream: all that it needs of GuardianX. */
export interface Sync {
  readonly integration: { id: string; name: string };
  readonly signal: AbortSignal;
  /** As it was last saved, through JSON. Undefined at first. */
  readonly cursor: unknown;
  /** Call it only after all that lies before the cursor has been stored. */
  saveCursor(cursor: unknown): Promise<void>;
  /** Makes events of the records that have not been stored before. Resolves once Kafka has them. */
  storeLogs(records: CollectedRecord[], options: LogOptions): Promise<void>;
  /** For other work that is done once: the items that `remember` has not been told of. */
  unseen<T extends { identity: string }>(items: T[]): Promise<T[]>;
  remember(items: { identity: string }[], days?: number): Promise<void>;
  /** For what is stored by other means than `storeLogs`. */
  countStored(count: number): Promise<void>;
  countSkipped(count: number, reason: string): Promise<void>;
  /** Counts what cannot be stored, but once only, since each overlap brings it again. */
  skipOnce(skips: Skip[]): Promise<void>;
}

/** Something that is collected with a cursor and a health of its own. */
export interface Stream {
  /** Letters, digits and dashes. Its cursor is stored under it. */
  id: string;
  label: string;
  /** Makes a real call, which changes nothing, and throws what is wrong. */
  check(signal: AbortSignal): Promise<void>;
  /** Reads all that is new. If it throws, it is called again, for ever. */
  sync(sync: Sync): Promise<void>;
}

/** A kind of integration. It is a Nest provider, so it can ask for whatever it stores things in. */
export interface Connector<K extends IntegrationKind = IntegrationKind> {
  readonly kind: K;
  /**
   * Calls nothing. The streams of one call share their tokens and their rate limits.
   * An `IntegrationError` that it throws refuses the settings.
   */
  open(settings: SettingsOf<K>): Stream[];
  /** Deletes what an integration has kept. Its streams have stopped by then. */
  purge?(integrationId: string): Promise<void>;
}
