import {
  nextStatuses,
  topics,
  type Alert,
  type AlertStatus,
  type Body,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { inTransaction, Outbox } from '@guardianx/messaging';
import type { Caller } from '@guardianx/platform';
import { ConflictException, ForbiddenException, Injectable } from '@nestjs/common';
import { Db, type ClientSession, type UpdateFilter } from 'mongodb';
import {
  AlertCollection,
  headOnly,
  toAlert,
  toFinding,
  toSummary,
  type AlertDocument,
  type AlertHead,
} from './alert-collection';
import { alertNotFound } from './alerts.service';

type Triage = Body<typeof routes.updateAlert>;

const noteLimit = 200;

function objectionTo(caller: Caller, from: AlertStatus, to = from): string | undefined {
  const isAllowed =
    from === to || nextStatuses[from].includes(to) || caller.permissions.includes('alerts:reopen');
  return isAllowed ? undefined : `Only an administrator can move an alert from ${from} to ${to}`;
}

/** Null takes a value away. */
function updateOf({ status, assignedTo, verdict }: Triage): UpdateFilter<AlertDocument> {
  return {
    $set: {
      ...(status && { status }),
      ...(assignedTo && { assignedTo }),
      ...(verdict && { verdict }),
    },
    $unset: {
      ...(assignedTo === null && { assignedTo: true }),
      ...(verdict === null && { verdict: true }),
    },
  };
}

/** What analysts do to alerts. */
@Injectable()
export class TriageService {
  constructor(
    private readonly alerts: AlertCollection,
    private readonly outbox: Outbox,
    private readonly db: Db,
  ) {}

  update(caller: Caller, id: string, triage: Triage): Promise<Alert> {
    return this.edit(id, ({ status }) => {
      const objection = objectionTo(caller, status, triage.status);
      if (objection) throw new ForbiddenException(objection);
      return updateOf(triage);
    });
  }

  addNote(caller: Caller, id: string, text: string): Promise<Alert> {
    return this.edit(id, ({ notes }) => {
      if (notes.length >= noteLimit)
        throw new ConflictException(`An alert holds up to ${noteLimit} notes`);
      return {
        $push: { notes: { text, author: caller.name, createdAt: new Date().toISOString() } },
      };
    });
  }

  updateMany(
    caller: Caller,
    { ids: given, ...triage }: Body<typeof routes.updateAlerts>,
  ): Promise<Reply<typeof routes.updateAlerts>> {
    const ids = new Set(given);
    return this.change(async (session) => {
      const heads = await this.heads(session, [...ids]);
      const statuses = new Map(heads.map(({ _id, status }) => [_id, status]));
      const allowed: string[] = [];
      const skipped = [];
      for (const id of ids) {
        const status = statuses.get(id);
        const reason = status ? objectionTo(caller, status, triage.status) : 'Alert not found';
        if (reason) skipped.push({ id, reason });
        else allowed.push(id);
      }
      await this.apply(session, allowed, updateOf(triage));
      return { updated: allowed.length, skipped };
    });
  }

  private edit(
    id: string,
    editOf: (alert: AlertDocument) => UpdateFilter<AlertDocument>,
  ): Promise<Alert> {
    return this.change(async (session) => {
      const read = async () => {
        const alert = await this.alerts.documents.findOne({ _id: id }, { session });
        if (!alert) throw alertNotFound();
        return alert;
      };
      await this.apply(session, [id], editOf(await read()));
      return toAlert(await read());
    });
  }

  private async change<T>(work: (session: ClientSession) => Promise<T>): Promise<T> {
    const result = await inTransaction(this.db, work);
    void this.outbox.flush();
    return result;
  }

  private async apply(
    session: ClientSession,
    ids: string[],
    update: UpdateFilter<AlertDocument>,
  ): Promise<void> {
    await this.alerts.documents.updateMany({ _id: { $in: ids } }, update, { session });
    const findings = (await this.heads(session, ids))
      .filter(({ silent }) => !silent)
      .map((head) => toFinding('updated', toSummary(head)));
    await this.outbox.add(session, topics.findings, findings);
  }

  private heads(session: ClientSession, ids: string[]): Promise<AlertHead[]> {
    return this.alerts.documents
      .find({ _id: { $in: ids } }, { session, projection: headOnly })
      .toArray();
  }
}
