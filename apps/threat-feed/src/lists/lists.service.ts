import {
  limits,
  type IndicatorList,
  type ListReading,
  type Paging,
  type Query,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { isDuplicateKey, type Caller } from '@guardianx/platform';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  NotFoundException,
  PayloadTooLargeException,
  type OnModuleInit,
} from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import pLimit from 'p-limit';
import { findPage } from '../feeds/feed-records';
import { msOf } from '../feeds/values';
import { IndicatorStore } from '../indicators/indicator-store';
import { ListError } from './lines';
import { indicatorsIn, surveyList } from './read-list';

export interface Upload {
  caller: Caller;
  settings: Query<typeof routes.createIndicatorList>;
  bytes: Buffer;
}
type Saved = Reply<typeof routes.createIndicatorList>;

interface ListRecord {
  _id: string;
  v: 1;
  list: IndicatorList;
}

const notFound = () => new NotFoundException('List not found');

/** To the `IndicatorStore` a list is a feed of its own with one report, and both have its id. */
@Injectable()
export class ListsService implements OnModuleInit {
  private readonly lists: Collection<ListRecord>;
  /** Two changes of one list must not mix their indicators. */
  private readonly inTurn = pLimit(1);

  constructor(
    db: Db,
    private readonly indicators: IndicatorStore,
  ) {
    this.lists = db.collection('indicator-lists');
  }

  async onModuleInit(): Promise<void> {
    await this.lists.createIndexes([{ key: { 'list.name': 1 }, unique: true }]);
  }

  async list(paging: Paging): Promise<Reply<typeof routes.listIndicatorLists>> {
    const { records, page } = await findPage(this.lists, {}, { 'list.name': 1 }, paging);
    return { lists: records.map(({ list }) => list), ...page };
  }

  preview(bytes: Buffer): Promise<ListReading> {
    return surveyList(bytes).catch((error: unknown) => {
      if (!(error instanceof ListError)) throw error;
      throw new (error.isTooLarge ? PayloadTooLargeException : BadRequestException)(error.message);
    });
  }

  create(upload: Upload): Promise<Saved> {
    return this.inTurn(async () => {
      if ((await this.lists.countDocuments()) >= limits.indicatorLists)
        throw new ConflictException(`There may be ${limits.indicatorLists} lists at most`);
      return this.save(crypto.randomUUID(), upload);
    });
  }

  replace(id: string, upload: Upload): Promise<Saved> {
    return this.inTurn(async () => {
      await this.require(id);
      return this.save(id, upload);
    });
  }

  remove(id: string): Promise<void> {
    return this.inTurn(async () => {
      await this.require(id);
      await this.lists.updateOne({ _id: id }, { $set: { 'list.complete': false } });
      await this.indicators.removeFeed(id);
      await this.lists.deleteOne({ _id: id });
    });
  }

  private async require(id: string): Promise<void> {
    if ((await this.lists.countDocuments({ _id: id })) === 0) throw notFound();
  }

  private async save(id: string, { caller, settings, bytes }: Upload): Promise<Saved> {
    const { name, severity } = settings;
    const validUntil = msOf(settings.expiresAt);
    if (validUntil !== undefined && validUntil <= Date.now())
      throw new BadRequestException('The expiry must be in the future');
    const reading = await this.preview(bytes);
    if (reading.indicatorCount === 0) {
      const why = reading.errors.slice(0, 1).map(({ line, reason }) => `. Line ${line}: ${reason}`);
      throw new BadRequestException(`The list holds no indicator${why.join()}`);
    }

    const list: IndicatorList = {
      id,
      name,
      severity,
      expiresAt: validUntil === undefined ? null : new Date(validUntil).toISOString(),
      indicatorCount: reading.indicatorCount,
      complete: false,
      updatedAt: new Date().toISOString(),
      updatedBy: caller.name,
    };
    // First, so that a crash leaves no indicators that nobody can see or delete.
    await this.lists.replaceOne({ _id: id }, { v: 1, list }, { upsert: true }).catch(refuse(name));
    const indicators = expiring(bytes, validUntil);
    await this.indicators.replace({ id, name }, [{ id, name, severity, indicators }]);
    const done = await this.lists.updateOne({ _id: id }, { $set: { 'list.complete': true } });
    if (done.matchedCount === 1) return { ...list, complete: true, reading };
    // Another replica has deleted it meanwhile.
    await this.indicators.removeFeed(id);
    throw notFound();
  }
}

const refuse = (name: string) => (error: unknown) => {
  throw isDuplicateKey(error)
    ? new ConflictException(`There is already a list named ${name}`)
    : error;
};

async function* expiring(bytes: Buffer, validUntil: number | undefined) {
  for await (const indicator of indicatorsIn(bytes)) yield { validUntil, ...indicator };
}
