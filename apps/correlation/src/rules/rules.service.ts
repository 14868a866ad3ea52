import {
  pageOf,
  type Query,
  type Reply,
  type routes,
  type Rule,
  type RuleDefinition,
} from '@guardianx/contracts';
import { regexProblems, searchProblems } from '@guardianx/detection';
import { containing, pageWindow } from '@guardianx/platform';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  NotFoundException,
} from '@nestjs/common';
import { noActivity, RuleActivity, type Activity } from './rule-activity';
import { RuleStore } from './rule-store';
import type { RuleRecord, StoredDefinition } from './rule.schema';

const notFound = () => new NotFoundException('Rule not found');

function toRule({ _id, definition, createdAt }: RuleRecord, activity: Activity = noActivity): Rule {
  const insight = {
    problem: null,
    feeds: [],
    verdicts: 0,
    falsePositiveShare: null,
    nanosecondsPerEvent: null,
    lastDataAt: null,
  };
  return {
    id: _id,
    ...definition,
    kind: 'native',
    version: 1,
    insight,
    updatedAt: createdAt.toISOString(),
    createdAt: createdAt.toISOString(),
    ...activity,
  };
}

function runnable({ id, ...definition }: RuleDefinition): StoredDefinition {
  const problems = [...regexProblems(definition), ...searchProblems(definition)];
  if (problems.length > 0) throw new BadRequestException(problems.join('; '));
  return definition;
}

@Injectable()
export class RulesService {
  constructor(
    private readonly store: RuleStore,
    private readonly activity: RuleActivity,
  ) {}

  async list({
    search,
    severity,
    status,
    ...paging
  }: Query<typeof routes.listRules>): Promise<Reply<typeof routes.listRules>> {
    const filter = {
      ...(severity && { 'definition.severity': severity }),
      ...(status && { 'definition.isActive': status === 'active' }),
      ...(search && {
        $or: ['name', 'description', 'tags'].map((field) => ({
          [`definition.${field}`]: containing(search),
        })),
      }),
    };
    const [records, total] = await Promise.all([
      this.store.records
        .find(filter, null, pageWindow(paging))
        .collation({ locale: 'en' })
        .sort({ 'definition.name': 1, _id: 1 })
        .lean(),
      this.store.records.countDocuments(filter),
    ]);
    const activity = await this.activity.of(records.map(({ _id }) => _id));
    return {
      rules: records.map((record) => toRule(record, activity.get(record._id))),
      ...pageOf(paging, total),
    };
  }

  async get(id: string): Promise<Rule> {
    const record = await this.store.records.findById(id).lean();
    if (!record) throw notFound();
    return this.withActivity(record);
  }

  async create(rule: RuleDefinition): Promise<Rule> {
    const definition = runnable(rule);
    const id = rule.id ?? crypto.randomUUID();
    const record = await this.store.change(async ({ find, save }) => {
      if (await find(id)) throw new ConflictException(`A rule with the id ${id} exists already`);
      return save(id, definition);
    });
    return toRule(record);
  }

  replace(id: string, rule: RuleDefinition): Promise<Rule> {
    if (rule.id !== undefined && rule.id !== id)
      throw new BadRequestException("A rule's id cannot be changed");
    const definition = runnable(rule);
    return this.edit(id, () => definition);
  }

  setActive(id: string, isActive = true): Promise<Rule> {
    return this.edit(id, (definition) => ({ ...definition, isActive }));
  }

  async remove(id: string): Promise<void> {
    if (!(await this.store.change(({ remove }) => remove(id)))) throw notFound();
    await this.activity.forget({ ruleId: id });
  }

  private async edit(
    id: string,
    edited: (definition: StoredDefinition) => StoredDefinition,
  ): Promise<Rule> {
    const record = await this.store.change(async ({ find, save }) => {
      const old = await find(id);
      if (!old) throw notFound();
      return save(id, edited(old.definition));
    });
    return this.withActivity(record);
  }

  private async withActivity(record: RuleRecord): Promise<Rule> {
    return toRule(record, (await this.activity.of([record._id])).get(record._id));
  }
}
