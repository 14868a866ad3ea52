import {
  describeProblems,
  limits,
  namedListSchema,
  type NamedList,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  NotFoundException,
} from '@nestjs/common';
import { RuleCatalog } from '../rules/rule-catalog';
import { RuleStore } from '../rules/rule-store';
import { TuningStore } from './tuning-store';

@Injectable()
export class ListsService {
  constructor(
    private readonly tuning: TuningStore,
    private readonly store: RuleStore,
    private readonly catalog: RuleCatalog,
  ) {}

  async list(): Promise<Reply<typeof routes.listNamedLists>> {
    const [lists, catalog] = await Promise.all([this.tuning.namedLists(), this.catalog.current()]);
    return { lists, missing: catalog.missingLists };
  }

  async set(name: string, given: string[]): Promise<NamedList> {
    const { data: list, error } = namedListSchema.safeParse({ name, values: [...new Set(given)] });
    if (error) throw new BadRequestException(describeProblems(error));
    const { lists } = this.tuning;
    await this.store.change(async ({ session }) => {
      if ((await lists.countDocuments({ _id: { $ne: name } }, { session })) >= limits.lists)
        throw new ConflictException(`An instance holds up to ${limits.lists} lists`);
      const document = { v: 1, values: list.values } as const;
      await lists.replaceOne({ _id: name }, document, { session, upsert: true });
    });
    return list;
  }

  remove(name: string): Promise<void> {
    return this.store.change(async ({ session }) => {
      const { deletedCount } = await this.tuning.lists.deleteOne({ _id: name }, { session });
      if (deletedCount === 0) throw new NotFoundException('List not found');
    });
  }
}
