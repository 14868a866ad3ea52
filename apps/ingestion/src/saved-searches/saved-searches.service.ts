import {
  limits,
  pageOf,
  type Query,
  type Reply,
  type routes,
  type SavedSearch,
} from '@guardianx/contracts';
import { compileQuery, QueryError } from '@guardianx/detection';
import { containing, isDuplicateKey, pageWindow, type Caller } from '@guardianx/platform';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  NotFoundException,
  type OnModuleInit,
} from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import {
  savedSearchesOf,
  toSavedSearch,
  type Definition,
  type SavedSearchRecord,
} from './saved-search-record';

const byName = { 'definition.name': 1 } as const;
const anyLetterCase = { locale: 'en', strength: 2 };

const notFound = () => new NotFoundException('Saved search not found');

function recordOf(_id: string, definition: Definition, caller: Caller): SavedSearchRecord {
  try {
    compileQuery(definition.q ?? '');
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    throw new BadRequestException({ message: error.message, details: { offset: error.offset } });
  }
  return { _id, v: 1, definition, author: caller.name, updatedAt: new Date() };
}

function refuseTakenName({ name }: Definition) {
  return (error: unknown): never => {
    if (!isDuplicateKey(error)) throw error;
    throw new ConflictException(`There is already a saved search named "${name}"`);
  };
}

@Injectable()
export class SavedSearchesService implements OnModuleInit {
  private readonly searches: Collection<SavedSearchRecord>;

  constructor(db: Db) {
    this.searches = savedSearchesOf(db);
  }

  async onModuleInit(): Promise<void> {
    await this.searches.createIndexes([{ key: byName, unique: true, collation: anyLetterCase }]);
  }

  async list({
    search,
    ...paging
  }: Query<typeof routes.listSavedSearches>): Promise<Reply<typeof routes.listSavedSearches>> {
    const filter = search ? { 'definition.name': containing(search) } : {};
    const options = { sort: byName, collation: anyLetterCase, ...pageWindow(paging) };
    const [records, total] = await Promise.all([
      this.searches.find(filter, options).toArray(),
      this.searches.countDocuments(filter),
    ]);
    return { searches: records.map(toSavedSearch), ...pageOf(paging, total) };
  }

  async get(id: string): Promise<SavedSearch> {
    const record = await this.searches.findOne({ _id: id });
    if (!record) throw notFound();
    return toSavedSearch(record);
  }

  async create(caller: Caller, definition: Definition): Promise<SavedSearch> {
    const record = recordOf(crypto.randomUUID(), definition, caller);
    if ((await this.searches.countDocuments()) >= limits.savedSearches) {
      throw new ConflictException(`There may be up to ${limits.savedSearches} saved searches`);
    }
    await this.searches.insertOne(record).catch(refuseTakenName(definition));
    return toSavedSearch(record);
  }

  async replace(caller: Caller, id: string, definition: Definition): Promise<SavedSearch> {
    const record = recordOf(id, definition, caller);
    const { matchedCount } = await this.searches
      .replaceOne({ _id: id }, record)
      .catch(refuseTakenName(definition));
    if (matchedCount === 0) throw notFound();
    return toSavedSearch(record);
  }

  async delete(id: string): Promise<void> {
    const { deletedCount } = await this.searches.deleteOne({ _id: id });
    if (deletedCount === 0) throw notFound();
  }
}
