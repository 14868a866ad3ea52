import {
  nextStatuses,
  pageOf,
  ruleSeverities,
  topics,
  type Alert,
  type AlertStatus,
  type Body,
  type Query,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { inTransaction, Outbox } from '@guardianx/messaging';
import { containing, markDemoRemoved, pageWindow, type Caller } from '@guardianx/platform';
import {
  ConflictException,
  ForbiddenException,
  Injectable,
  NotFoundException,
} from '@nestjs/common';
import { Db, type UpdateFilter } from 'mongodb';
import { RuleActivity } from '../rules/rule-activity';
import { AlertCollection, toAlert, toFinding, type AlertDocument } from './alert-collection';
import { entityKey } from './alert-entities';
import { AlertUpgrade } from './alert-upgrade';

const noteLimit = 200;

const notFound = () => new NotFoundException('Alert not found');

function assertMayMove(caller: Caller, from: AlertStatus, to: AlertStatus): void {
  if (
    from === to ||
    nextStatuses[from].includes(to) ||
    caller.permissions.includes('alerts:reopen')
  )
    return;
  throw new ForbiddenException(`Only an administrator can move an alert from ${from} to ${to}`);
}

@Injectable()
export class AlertsService {
  constructor(
    private readonly alerts: AlertCollection,
    private readonly upgrade: AlertUpgrade,
    private readonly activity: RuleActivity,
    private readonly outbox: Outbox,
    private readonly db: Db,
  ) {}

  async list({
    search,
    ruleId,
    severity,
    status,
    entity,
    from,
    to,
    relatedLogs = true,
    ...paging
  }: Query<typeof routes.listAlerts>): Promise<Reply<typeof routes.listAlerts>> {
    if (entity) await this.upgrade.finish();
    const filter = {
      ...(ruleId && { ruleId }),
      ...(severity && { severity }),
      ...(status && { status }),
      ...(entity && { entities: entityKey(entity) }),
      ...(from && { lastEventAt: { $gte: new Date(from).toISOString() } }),
      ...(to && { firstEventAt: { $lte: new Date(to).toISOString() } }),
      // The message holds the rule's name and the group's values.
      ...(search && {
        $or: [{ message: containing(search) }, { description: containing(search) }],
      }),
    };
    const { documents } = this.alerts;
    const [found, total] = await Promise.all([
      documents
        .find(filter, {
          ...pageWindow(paging),
          projection: relatedLogs ? {} : { evidence: { $slice: 0 } },
          sort: { timestamp: -1, _id: 1 },
        })
        .toArray(),
      documents.countDocuments(filter, Object.keys(filter).length === 0 ? { hint: '_id_' } : {}),
    ]);
    return { alerts: found.map(toAlert), ...pageOf(paging, total) };
  }

  async countNew(): Promise<Reply<typeof routes.countNewAlerts>> {
    const [critical = 0, high = 0, medium = 0, low = 0] = await Promise.all(
      ruleSeverities.map((severity) =>
        this.alerts.documents.countDocuments({ status: 'new', severity }),
      ),
    );
    return { new: { critical, high, medium, low } };
  }

  async get(id: string): Promise<Alert> {
    const document = await this.alerts.documents.findOne({ _id: id });
    if (!document) throw notFound();
    return toAlert(document);
  }

  update(
    caller: Caller,
    id: string,
    { status, assignedTo }: Body<typeof routes.updateAlert>,
  ): Promise<Alert> {
    return this.edit(id, (alert) => {
      if (status) assertMayMove(caller, alert.status, status);
      const $set = { status: status ?? alert.status, ...(assignedTo && { assignedTo }) };
      return assignedTo === null ? { $set, $unset: { assignedTo: true } } : { $set };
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

  async removeDemo(): Promise<void> {
    await markDemoRemoved(this.db);
    await this.alerts.documents.deleteMany({ demo: true });
    await this.activity.forget({ demo: true });
  }

  private async edit(
    id: string,
    editOf: (alert: AlertDocument) => UpdateFilter<AlertDocument>,
  ): Promise<Alert> {
    const { documents } = this.alerts;
    const edited = await inTransaction(this.db, async (session) => {
      const before = await documents.findOne({ _id: id }, { session });
      const after =
        before &&
        (await documents.findOneAndUpdate({ _id: id }, editOf(before), {
          session,
          returnDocument: 'after',
        }));
      if (!after) throw notFound();
      const alert = toAlert(after);
      const { notes, relatedLogs, ...summary } = alert;
      await this.outbox.add(session, topics.findings, [toFinding('updated', summary)]);
      return alert;
    });
    void this.outbox.flush();
    return edited;
  }
}
