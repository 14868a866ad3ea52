import type { ClientSession, Db } from 'mongodb';

/** One step from a layout of a service's database to the next. */
export interface Migration {
  /** For the log, such as "Split names into given and family". */
  title: string;
  /** After a crash it is run again, with what it saved last. It is run on an empty database too. */
  run: (db: Db, progress: MigrationProgress) => Promise<void>;
}

export interface MigrationProgress {
  saved: unknown;
  /**
   * Notes how far the work has come, and throws if another process has taken it over.
   * Within the work's own transaction, that makes each portion happen exactly once.
   */
  save: (place: unknown, session?: ClientSession) => Promise<void>;
}

/** Layout 1 is the one that needs no migration. */
export const layoutAfter = (migrations: readonly Migration[] = []): number => migrations.length + 1;
