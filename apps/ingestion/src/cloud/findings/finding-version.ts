import type { CloudFinding } from '@guardianx/contracts';

/** A finding as its vendor has it now. */
export interface FindingVersion {
  /** Unique within an integration. */
  key: string;
  /** Changes whenever the finding does. */
  version: string;
  finding: Omit<CloudFinding, 'integrationId' | 'versions'>;
  record: object;
}

/** Gives the finding in a record, or the reason why there is none. */
export type FindingReader = (record: unknown) => FindingVersion | string;

export function instantOf(text = ''): string | undefined {
  // A time with no zone is UTC, whatever this machine's zone is.
  const time = Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
  // Other years are written with a sign, which would make the whole list of findings unreadable.
  return time >= 0 && time < Date.UTC(10_000, 0) ? new Date(time).toISOString() : undefined;
}

/** Anybody who can import a finding chooses its link. */
export const webLinkOf = (text: string | undefined): string | null =>
  text !== undefined && /^https?:\/\//i.test(text) ? text : null;
