import type { DateOrder, FormatChoice } from '@guardianx/contracts';

/** How to read logs. What is left out of a request comes from the source's own settings. */
export interface Reading {
  format?: FormatChoice;
  timezone?: string;
  dateOrder?: DateOrder;
  /** For an old file: missing years are chosen as if it were received then. */
  writtenAt?: string;
}

/** One file to upload. */
export interface Job {
  file: File;
  source: string;
  encoding?: string;
  reading: Reading;
  /** The settings of a source of that name, with which the server will read the logs. */
  stored?: Reading & { sourceType?: string; header?: string; extractors: string[] };
}

export interface Note {
  line: number;
  text: string;
}

/** How far a file's upload has come. */
export interface Report {
  state: 'queued' | 'sending' | 'done' | 'cancelled' | 'failed';
  bytesRead: number;
  accepted: number;
  /** The line of the last log that was sent. */
  line: number;
  skipped: number;
  /** The first few of those skipped. */
  skips: Note[];
  /** One of each kind. */
  doubts: Note[];
  /** Why it is waiting, or why it failed. */
  problem?: string;
  from?: string;
  to?: string;
}

export const newReport = (): Report => ({
  state: 'queued',
  bytesRead: 0,
  accepted: 0,
  line: 0,
  skipped: 0,
  skips: [],
  doubts: [],
});

export type ToWorker =
  { type: 'start'; jobs: Job[] } | { type: 'token'; token?: string } | { type: 'cancel' };

export type FromWorker = { type: 'report'; index: number; report: Report } | { type: 'token' };
