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
import { pack, unpack } from '@guardianx/platform/packing';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';

export interface AlertDocument extends Omit<AlertFacts, 'id' | 'group'> {
  _id: string;
  /** Version 1 has no `entities`, or only those of evidence that came after an upgrade. */
  v: 1 | 2;
  /** As pairs, since a field's name has dots in it. */
  group: [field: string, value: string | null][];
  status: AlertStatus;
  assignedTo?: string;
  demo: boolean;
  createdAt: Date;
  notes: Note[];
  /** Lists of events, packed or as plain JSON: one for each commit that added evidence. */
  evidence: (Buffer | string)[];
  /** The keys of the users, hosts and addresses in its group and its evidence. */
  entities?: string[];
}

export type AlertHead = Omit<AlertDocument, 'notes' | 'evidence' | 'entities'>;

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
      { key: { entities: 1, timestamp: -1, _id: 1 } },
      { key: { v: 1 }, partialFilterExpression: { v: 1 } },
    ]);
  }
}

/** Setting up a compressor for one or two events was a third of the cost of a storm of alerts. */
export const storedEvidence = (events: SecurityEvent[]): Buffer | string =>
  events.length <= 2 ? JSON.stringify(events) : pack(events);

export const eventsOf = (stored: Buffer | string) =>
  (typeof stored === 'string' ? JSON.parse(stored) : unpack(stored)) as SecurityEvent[];

export function toSummary({ _id, v, createdAt, group, ...rest }: AlertHead): AlertSummary {
  return { id: _id, ...rest, group: Object.fromEntries(group) };
}

export function toAlert({ notes, evidence, entities, ...head }: AlertDocument): Alert {
  return {
    ...toSummary(head),
    notes,
    relatedLogs: evidence.flatMap(eventsOf).sort(oldestFirst),
  };
}

export function toFinding(change: Finding['change'], alert: AlertSummary): Publication<Finding> {
  return {
    key: alert.id,
    value: { announcement: crypto.randomUUID(), kind: 'alert', change, alert },
  };
}
