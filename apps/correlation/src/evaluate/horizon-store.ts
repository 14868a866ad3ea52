import { pack, unpack } from '@guardianx/platform/packing';
import { Injectable } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';
import { Horizon, type Clock } from './horizon';

interface HorizonDocument {
  /** The partition. */
  _id: number;
  v: 1;
  receivedUpTo: number;
  /** Packed pairs of a source and its `Clock`. */
  clocks: Buffer;
}

@Injectable()
export class HorizonStore {
  private readonly documents: Collection<HorizonDocument>;

  constructor(db: Db) {
    this.documents = db.collection('rule-horizons');
  }

  async load(partition: number): Promise<Horizon> {
    const found = await this.documents.findOne({ _id: partition });
    if (!found) return new Horizon();
    return new Horizon(found.receivedUpTo, new Map(unpack(found.clocks) as [string, Clock][]));
  }

  async save(session: ClientSession, partition: number, horizon: Horizon): Promise<void> {
    await this.documents.replaceOne(
      { _id: partition },
      { v: 1, receivedUpTo: horizon.receivedUpTo, clocks: pack([...horizon.clocks]) },
      { session, upsert: true },
    );
  }
}
