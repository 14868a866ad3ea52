import type { Origin } from '@guardianx/contracts';
import type { ClientSession, Collection, Db } from 'mongodb';
import type { Delivery } from '../subscription';
import { skipReplays, type Marks } from './replay-marks';
import { inTransaction } from './transaction';

interface CheckpointDocument {
  _id: string;
  v: 1;
  epoch: number;
  marks: Marks;
}

interface Claim<State> {
  epoch: number;
  marks: Marks;
  state: State;
}

/**
 * Gives a stage exactly-once effects in MongoDB. Its writes and the marks of what it has applied
 * commit together, on condition that no other replica has claimed the partition since it did.
 */
export class Checkpoints<State> {
  private readonly collection: Collection<CheckpointDocument>;
  private readonly claims = new Map<number, Claim<State>>();

  /** `load` reads whatever the stage keeps in memory for a partition. */
  constructor(
    private readonly db: Db,
    private readonly stage: string,
    private readonly load: (partition: number) => Promise<State>,
  ) {
    this.collection = db.collection('checkpoints');
  }

  /**
   * Calls `write`, in a transaction, with the records that were not applied before. It must leave
   * `state` alone, since it may run again; what it returns is called once the writes are committed.
   */
  async apply<T extends { origin: Origin }>(
    { partition, assigned, records }: Delivery<T>,
    write: (unseen: T[], state: State, session: ClientSession) => Promise<() => void>,
  ): Promise<void> {
    for (const owned of this.claims.keys())
      if (!assigned.includes(owned)) this.claims.delete(owned);
    const claim = this.claims.get(partition) ?? (await this.claim(partition));
    const { unseen, marks } = skipReplays(
      claim.marks,
      records.map(({ value }) => value),
    );

    if (unseen.length > 0) {
      // After a failure nobody knows whether the commit happened, so the claim is read afresh.
      this.claims.delete(partition);
      const onCommitted = await inTransaction(this.db, async (session) => {
        const { matchedCount } = await this.collection.updateOne(
          { _id: this.idOf(partition), epoch: claim.epoch },
          { $set: { marks } },
          { session },
        );
        if (matchedCount === 0)
          throw new Error(`Another replica has claimed partition ${partition}`);
        return write(unseen, claim.state, session);
      });
      onCommitted();
    }
    this.claims.set(partition, { ...claim, marks });
  }

  private async claim(partition: number): Promise<Claim<State>> {
    const checkpoint = await this.collection.findOneAndUpdate(
      { _id: this.idOf(partition) },
      { $inc: { epoch: 1 }, $setOnInsert: { v: 1, marks: {} } },
      { upsert: true, returnDocument: 'after' },
    );
    if (!checkpoint) throw new Error(`Partition ${partition} could not be claimed`);
    return { epoch: checkpoint.epoch, marks: checkpoint.marks, state: await this.load(partition) };
  }

  private idOf(partition: number): string {
    return `${this.stage}/${partition}`;
  }
}
