import type { CloudFinding, CloudKind } from '@guardianx/contracts';
import type { Collection, Db } from 'mongodb';

export interface FindingRecord extends CloudFinding {
  /** A digest of the integration's id and the finding's key. */
  _id: string;
  v: 1;
  kind: CloudKind;
  version: string;
  /** Its severity's place, with 0 for critical. */
  rank: number;
  expiresAt: Date;
}

export const findingsOf = (db: Db): Collection<FindingRecord> => db.collection('cloud-findings');
