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

export function instantOf(text: string | undefined): string | undefined {
  const time = Date.parse(text ?? '');
  return Number.isNaN(time) ? undefined : new Date(time).toISOString();
}

/** Anybody who can import a finding chooses its link. */
export const webLinkOf = (text: string | undefined): string | null =>
  text !== undefined && /^https?:\/\//i.test(text) ? text : null;
