import type { NamedList, RuleException } from '@guardianx/contracts';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';

export interface ListDocument {
  /** Its name. */
  _id: string;
  v: 1;
  values: string[];
}

export interface ExceptionDocument extends Omit<RuleException, 'id'> {
  _id: string;
  v: 1;
}

export const toException = ({ _id, v, ...rest }: ExceptionDocument): RuleException => ({
  id: _id,
  ...rest,
});

/** Lists and exceptions. Write them inside `RuleStore.change`, which is how matchers hear of it. */
@Injectable()
export class TuningStore implements OnModuleInit {
  readonly lists: Collection<ListDocument>;
  readonly exceptions: Collection<ExceptionDocument>;

  constructor(db: Db) {
    this.lists = db.collection('rule-lists');
    this.exceptions = db.collection('rule-exceptions');
  }

  async onModuleInit(): Promise<void> {
    await this.exceptions.createIndexes([
      { key: { createdAt: -1, _id: 1 } },
      { key: { ruleId: 1, createdAt: -1, _id: 1 } },
    ]);
  }

  async namedLists(): Promise<NamedList[]> {
    const found = await this.lists.find().sort({ _id: 1 }).toArray();
    return found.map(({ _id, values }) => ({ name: _id, values }));
  }

  /** Expired exceptions too: they still cover the events that were received in their time. */
  async current(): Promise<{ lists: NamedList[]; exceptions: RuleException[] }> {
    const [lists, exceptions] = await Promise.all([
      this.namedLists(),
      this.exceptions.find().sort({ _id: 1 }).toArray(),
    ]);
    return { lists, exceptions: exceptions.map(toException) };
  }
}
