import type {
  Alert,
  AlertStatus,
  AlertSummary,
  Finding,
  Note,
  SecurityEvent,
} from '@guardianx/contracts';
import { oldestFirst, type AlertFacts } from '@guardianx/detection';
import type { Publication } from '@guardianx/messaging';
import { unpack } from '@guardianx/platform/packing';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';

export interface AlertDocument extends Omit<AlertFacts, 'id' | 'group'> {
  _id: string;
  v: 1;
  /** As pairs, since a field's name has dots in it. */
  group: [field: string, value: string | null][];
  status: AlertStatus;
  assignedTo?: string;
  demo: boolean;
  createdAt: Date;
  notes: Note[];
  /** Packed lists of events: one for each commit that added evidence. */
  evidence: Buffer[];
}

export type AlertHead = Omit<AlertDocument, 'notes' | 'evidence'>;

/** The evaluator writes alerts in bulk, so they go through the driver and not through Mongoose. */
@Injectable()
export class AlertCollection implements OnModuleInit {
  readonly documents: Collection<AlertDocument>;

  constructor(db: Db) {
    this.documents = db.collection('alerts');
  }

  async onModuleInit(): Promise<void> {
    await this.documents.createIndexes([
      { key: { timestamp: -1, _id: 1 } },
      { key: { ruleId: 1, timestamp: -1, _id: 1 } },
      { key: { status: 1, severity: 1, timestamp: -1, _id: 1 } },
    ]);
  }
}

export function toSummary({ _id, v, createdAt, group, ...rest }: AlertHead): AlertSummary {
  return { id: _id, ...rest, group: Object.fromEntries(group) };
}

export function toAlert({ notes, evidence, ...head }: AlertDocument): Alert {
  return {
    ...toSummary(head),
    notes,
    relatedLogs: evidence.flatMap((packed) => unpack(packed) as SecurityEvent[]).sort(oldestFirst),
  };
}

export function toFinding(change: Finding['change'], alert: AlertSummary): Publication<Finding> {
  return {
    key: alert.id,
    value: { announcement: crypto.randomUUID(), kind: 'alert', change, alert },
  };
}
