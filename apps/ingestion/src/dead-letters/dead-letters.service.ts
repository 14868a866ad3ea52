import {
  limits,
  pageOf,
  type DeadLetterSummary,
  type Paging,
  type Reply,
  type routes,
} from '@guardianx/contracts';
import { inTransaction, Outbox } from '@guardianx/messaging';
import { pageWindow } from '@guardianx/platform';
import { ConflictException, Injectable, NotFoundException } from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import { constants, gunzipSync } from 'node:zlib';
import { deadLettersOf, toSummary, type DeadLetterRecord } from './dead-letter-record';
import { openLetter } from './open-letter';

/** As much as can be shown of a record that is damaged, or of a kind that holds no logs. */
function textOf(bytes: Buffer): string {
  const start = bytes.subarray(0, 16 * 1024);
  try {
    return gunzipSync(start, { finishFlush: constants.Z_SYNC_FLUSH }).toString(
      'utf8',
      0,
      limits.logBytes,
    );
  } catch {
    return bytes.toString('utf8', 0, limits.logBytes);
  }
}

@Injectable()
export class DeadLettersService {
  private readonly letters: Collection<DeadLetterRecord>;
  private readonly counters: Collection<{ _id: 'replays'; v: 1; count: number }>;

  constructor(
    private readonly db: Db,
    private readonly outbox: Outbox,
  ) {
    this.letters = deadLettersOf(db);
    this.counters = db.collection('counters');
  }

  async list(paging: Paging): Promise<Reply<typeof routes.listDeadLetters>> {
    const options = {
      projection: { bytes: 0 },
      sort: { failedAt: -1 },
      ...pageWindow(paging),
    } as const;
    const [letters, total] = await Promise.all([
      this.letters.find({}, options).toArray(),
      this.letters.countDocuments(),
    ]);
    return { deadLetters: letters.map(toSummary), ...pageOf(paging, total) };
  }

  async read(id: string): Promise<Reply<typeof routes.getDeadLetter>> {
    const letter = await this.find(id);
    return {
      ...toSummary(letter),
      logs: (await openLetter(letter))?.logs ?? [textOf(letter.bytes)],
    };
  }

  async replay(id: string): Promise<DeadLetterSummary> {
    const letter = await this.find(id);
    const opened = await openLetter(letter);
    if (!opened)
      throw new ConflictException('This dead letter holds no logs that could be replayed');

    const replayedAt = new Date();
    await inTransaction(this.db, async (session) => {
      const unplayed = { _id: id, replayedAt: { $exists: false } };
      const { matchedCount } = await this.letters.updateOne(
        unplayed,
        { $set: { replayedAt } },
        { session },
      );
      if (matchedCount === 0)
        throw new ConflictException('This dead letter has been replayed already');
      const counter = await this.counters.findOneAndUpdate(
        { _id: 'replays' },
        { $inc: { count: 1 }, $setOnInsert: { v: 1 } },
        { upsert: true, returnDocument: 'after', session },
      );
      const { topic, record } = opened.replay(counter?.count ?? 0);
      await this.outbox.add(session, topic, [record]);
    });
    await this.outbox.flush();
    return toSummary({ ...letter, replayedAt });
  }

  private async find(id: string): Promise<DeadLetterRecord> {
    const letter = await this.letters.findOne({ _id: id });
    if (!letter) throw new NotFoundException('Dead letter not found');
    return letter;
  }
}
