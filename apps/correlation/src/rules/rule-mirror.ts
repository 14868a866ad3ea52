import { setImmediate as giveWay } from 'node:timers/promises';
import type { RuleStore } from './rule-store';
import type { RuleRecord } from './rule.schema';

/** Thousands of rules take seconds to read, and Kafka's heartbeats must go on meanwhile. */
const rulesPerTurn = 50;

/** Something made of each stored rule, which is made again only when that rule has changed. */
export class RuleMirror<T> {
  private known = new Map<string, { revision: number; value: T }>();

  /** `fields` are those of a record that `valueOf` needs. The default is all. */
  constructor(
    private readonly store: RuleStore,
    private readonly valueOf: (record: RuleRecord, earlier: T | undefined) => T,
    private readonly fields?: string[],
  ) {}

  /** In the order of their ids. One call must end before the next begins. */
  async read(): Promise<T[]> {
    const { known, store, fields } = this;
    const heads = await store.records.find({}, { revision: 1 }).sort({ _id: 1 }).lean();
    const changed = heads.filter(({ _id, revision }) => known.get(_id)?.revision !== revision);
    const records = await store.records
      .find({ _id: { $in: changed.map(({ _id }) => _id) } })
      .select(fields ? ['revision', ...fields] : [])
      .lean();
    for (const [index, record] of records.entries()) {
      const { _id, revision } = record;
      known.set(_id, { revision, value: this.valueOf(record, known.get(_id)?.value) });
      if (index % rulesPerTurn === 0) await giveWay();
    }
    this.known = new Map();
    for (const { _id } of heads) {
      const held = known.get(_id);
      if (held) this.known.set(_id, held);
    }
    return [...this.known.values()].map(({ value }) => value);
  }
}
