import {
  closedStatuses,
  topics,
  type AlertSummary,
  type SecurityEvent,
} from '@guardianx/contracts';
import { describeAlert, type OpenAlert } from '@guardianx/detection';
import { Outbox } from '@guardianx/messaging';
import { Injectable } from '@nestjs/common';
import type { AnyBulkWriteOperation, ClientSession } from 'mongodb';
import {
  AlertCollection,
  storedEvidence,
  toFinding,
  type AlertDocument,
} from '../alerts/alert-collection';
import { entitiesOf } from '../alerts/alert-entities';
import { RuleActivity } from '../rules/rule-activity';
import type { Arrivals } from './gather-arrivals';

/** What analysts have made of an alert. */
export type Triage = Pick<AlertSummary, 'status' | 'assignedTo'>;

export interface AlertChange extends Pick<Arrivals, 'rule' | 'identity'> {
  alert: OpenAlert;
  /** Undefined for a new alert. */
  triage: Triage | undefined;
  evidence: SecurityEvent[];
}

function writeOf(
  { id, group, ...summary }: AlertSummary,
  { triage, evidence }: AlertChange,
): AnyBulkWriteOperation<AlertDocument> {
  const added = evidence.length > 0 ? [storedEvidence(evidence)] : [];
  const entities = entitiesOf(Object.entries(group), evidence);
  if (triage) {
    const { status, assignedTo, ...facts } = summary;
    return {
      updateOne: {
        filter: { _id: id },
        update: {
          $set: facts,
          $push: { evidence: { $each: added } },
          $addToSet: { entities: { $each: entities } },
        },
      },
    };
  }
  return {
    insertOne: {
      document: {
        _id: id,
        v: 2,
        ...summary,
        group: Object.entries(group),
        createdAt: new Date(),
        notes: [],
        evidence: added,
        entities,
      },
    },
  };
}

@Injectable()
export class AlertWriter {
  constructor(
    private readonly alerts: AlertCollection,
    private readonly activity: RuleActivity,
    private readonly outbox: Outbox,
  ) {}

  /**
   * Finds which of these alerts are still open. If an analyst closes one before the transaction
   * ends, writing to it conflicts, and the transaction runs again.
   */
  async stillOpen(session: ClientSession, ids: string[]): Promise<Map<string, Triage>> {
    if (ids.length === 0) return new Map();
    const found = await this.alerts.documents
      .find(
        { _id: { $in: ids } },
        { session, projection: { status: 1, assignedTo: 1 }, batchSize: ids.length + 1 },
      )
      .toArray();
    return new Map(
      found
        .filter(({ status }) => !closedStatuses.includes(status))
        .map(({ _id, status, assignedTo }) => [_id, { status, assignedTo }]),
    );
  }

  async write(session: ClientSession, partition: number, changes: AlertChange[]): Promise<void> {
    if (changes.length === 0) return;
    const described = changes.map((change) => {
      const { rule, identity, alert, triage } = change;
      const summary: AlertSummary = {
        ...describeAlert(rule, identity.values, alert),
        status: 'new',
        ...triage,
        demo: identity.demoRun !== null,
      };
      return { change, summary, isNew: !triage };
    });
    await this.alerts.documents.bulkWrite(
      described.map(({ summary, change }) => writeOf(summary, change)),
      { session, ordered: false },
    );
    await this.activity.countAlerts(
      session,
      partition,
      described.filter(({ isNew }) => isNew).map(({ summary }) => summary),
    );
    await this.outbox.add(
      session,
      topics.findings,
      described.map(({ summary, isNew }) => toFinding(isNew ? 'created' : 'updated', summary)),
    );
  }
}
