import {
  limits,
  pageOf,
  type Body,
  type Query,
  type Reply,
  type routes,
  type RuleException,
} from '@guardianx/contracts';
import { pageWindow, type Caller } from '@guardianx/platform';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  NotFoundException,
} from '@nestjs/common';
import { RuleCatalog } from '../rules/rule-catalog';
import { RuleStore } from '../rules/rule-store';
import { storedLinksOf } from '../rules/rule.schema';
import { toException, TuningStore, type ExceptionDocument } from './tuning-store';

@Injectable()
export class ExceptionsService {
  constructor(
    private readonly tuning: TuningStore,
    private readonly store: RuleStore,
    private readonly catalog: RuleCatalog,
  ) {}

  async list({
    ruleId,
    ...paging
  }: Query<typeof routes.listExceptions>): Promise<Reply<typeof routes.listExceptions>> {
    const filter = ruleId ? { ruleId } : {};
    const { exceptions } = this.tuning;
    const [found, total, { entries }] = await Promise.all([
      exceptions.find(filter, { ...pageWindow(paging), sort: { createdAt: -1, _id: 1 } }).toArray(),
      exceptions.countDocuments(filter),
      this.catalog.current(),
    ]);
    const names = new Map(entries.map(({ id, name }) => [id, name]));
    return {
      exceptions: found.map((one) => ({
        ...toException(one),
        ruleName: names.get(one.ruleId) ?? one.ruleId,
      })),
      ...pageOf(paging, total),
    };
  }

  async create(
    caller: Caller,
    ruleId: string,
    draft: Body<typeof routes.createException>,
  ): Promise<RuleException> {
    const [now, expiry] = [new Date(), new Date(draft.expiresAt)];
    if (expiry <= now) throw new BadRequestException('expiresAt: Choose a time in the future');
    if (expiry.getUTCFullYear() > 9999)
      throw new BadRequestException('expiresAt: Choose a time before the year 10000');
    const exception: ExceptionDocument = {
      _id: crypto.randomUUID(),
      v: 1,
      ruleId,
      ...draft,
      expiresAt: expiry.toISOString(),
      createdBy: caller.name,
      createdAt: now.toISOString(),
    };
    const { exceptions } = this.tuning;
    await this.store.change(async (change) => {
      const { session } = change;
      if (storedLinksOf(await this.store.get(ruleId, change)).kind === 'sigma-filter')
        throw new BadRequestException('A filter raises no alerts, so it can have no exceptions');
      const inForce = { ruleId, expiresAt: { $gt: exception.createdAt } };
      if ((await exceptions.countDocuments(inForce, { session })) >= limits.exceptionsPerRule) {
        throw new ConflictException(
          `A rule may have up to ${limits.exceptionsPerRule} exceptions in force. Edit the rule instead`,
        );
      }
      await exceptions.insertOne(exception, { session });
    });
    return toException(exception);
  }

  remove(id: string): Promise<void> {
    return this.store.change(async ({ session }) => {
      const { deletedCount } = await this.tuning.exceptions.deleteOne({ _id: id }, { session });
      if (deletedCount === 0) throw new NotFoundException('Exception not found');
    });
  }
}
