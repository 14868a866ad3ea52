import {
  limits,
  pageOf,
  type AllowedValue,
  type Body,
  type Indicator,
  type Query,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { readIndicator, refang } from '@guardianx/detection';
import { inTransaction } from '@guardianx/messaging';
import { containing, isDuplicateKey, pageWindow, type Caller } from '@guardianx/platform';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  NotFoundException,
  type OnModuleInit,
} from '@nestjs/common';
import type { ClientSession, Collection } from 'mongodb';
import { IndicatorCollections } from '../indicators/collections';

interface AllowedRecord extends Indicator {
  _id: string;
  v: 1;
  note: string;
  author: string;
  createdAt: Date;
}

const describe = ({ _id, v, createdAt, ...rest }: AllowedRecord): AllowedValue => ({
  id: _id,
  ...rest,
  createdAt: createdAt.toISOString(),
});

/** The values that are never matched, whatever a feed says. */
@Injectable()
export class AllowList implements OnModuleInit {
  private readonly records: Collection<AllowedRecord>;

  constructor(private readonly collections: IndicatorCollections) {
    this.records = collections.db.collection('allow-list');
  }

  async onModuleInit(): Promise<void> {
    await this.records.createIndexes([{ key: { value: 1 }, unique: true }]);
  }

  async list({
    search,
    ...paging
  }: Query<typeof routes.listAllowedValues>): Promise<Reply<typeof routes.listAllowedValues>> {
    const filter = search
      ? { $or: [{ value: containing(refang(search)) }, { note: containing(search) }] }
      : {};
    const [records, total] = await Promise.all([
      this.records
        .find(filter, { sort: { createdAt: -1, _id: 1 }, ...pageWindow(paging) })
        .toArray(),
      this.records.countDocuments(filter),
    ]);
    return { values: records.map(describe), ...pageOf(paging, total) };
  }

  among(values: string[]): Promise<AllowedValue[]> {
    return this.records
      .find({ value: { $in: values } })
      .map(describe)
      .toArray();
  }

  values(): Promise<string[]> {
    return this.records.distinct('value');
  }

  async add(
    caller: Caller,
    { value, note }: Body<typeof routes.allowValue>,
  ): Promise<AllowedValue> {
    const indicator = readIndicator(value);
    if (typeof indicator === 'string') throw new BadRequestException(indicator);
    // The whole list travels as one record.
    const values = await this.values();
    if (values.length >= limits.allowedValues || values.join().length >= limits.allowListLength) {
      throw new ConflictException(
        `The allow list is full. It takes ${limits.allowedValues} values, or ${limits.allowListLength} characters`,
      );
    }
    const record: AllowedRecord = {
      _id: crypto.randomUUID(),
      v: 1,
      ...indicator,
      note,
      author: caller.name,
      createdAt: new Date(),
    };
    await this.change((session) => this.records.insertOne(record, { session })).catch(
      (error: unknown) => {
        if (!isDuplicateKey(error)) throw error;
        throw new ConflictException(`${indicator.value} is already on the allow list`);
      },
    );
    return describe(record);
  }

  /** Gives the value that it was. */
  remove(id: string): Promise<string> {
    return this.change(async (session) => {
      const removed = await this.records.findOneAndDelete({ _id: id }, { session });
      if (!removed) throw new NotFoundException('That value is not on the allow list');
      return removed.value;
    });
  }

  private change<T>(write: (session: ClientSession) => Promise<T>): Promise<T> {
    const { db, changes } = this.collections;
    return inTransaction(db, async (session) => {
      await changes.insertOne({ v: 1, shards: [], allowList: true, dueAt: 0 }, { session });
      return write(session);
    });
  }
}
