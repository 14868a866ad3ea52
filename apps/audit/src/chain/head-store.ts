import { topics, type RecordOf } from '@guardianx/contracts';
import { deriveKey, seal, unseal } from '@guardianx/credentials';
import { Bus, Follower } from '@guardianx/messaging';
import { Config } from '@guardianx/platform';
import { Injectable, type OnModuleDestroy } from '@nestjs/common';
import { z } from 'zod';
import { ChainKey } from './chain-key';

const headSchema = z.object({ v: z.literal(1), sequence: z.number(), hash: z.string() });
export type Head = Omit<z.infer<typeof headSchema>, 'v'>;

/**
 * Keeps the chain's last number and hash in Kafka. A chain that has lost its end looks whole, so
 * the head must be where writing to MongoDB, or restoring it, does not reach.
 */
@Injectable()
export class HeadStore implements OnModuleDestroy {
  private readonly key: Buffer;
  private readonly recordKey: string;
  private readonly follower: Follower<RecordOf<typeof topics.auditHead>>;
  private head: Head | undefined;

  constructor(
    private readonly bus: Bus,
    { secret }: Config,
  ) {
    this.key = deriveKey(secret, 'audit-head');
    // A start with the wrong secret must not compact the right one's head away.
    this.recordKey = new ChainKey(secret).id;
    this.follower = new Follower(bus, topics.auditHead, 'audit-head', ({ sealed }) => {
      const { data } = headSchema.safeParse(JSON.parse(unseal(this.key, sealed) ?? 'null'));
      // An old head that is published again moves nothing back.
      if (data && data.sequence > (this.head?.sequence ?? -1))
        this.head = { sequence: data.sequence, hash: data.hash };
    });
  }

  onModuleDestroy(): Promise<void> {
    return this.follower.stop();
  }

  async read(): Promise<Head | undefined> {
    await this.follower.catchUp();
    return this.head;
  }

  write(head: Head): Promise<void> {
    const sealed = seal(this.key, JSON.stringify({ v: 1, ...head }));
    return this.bus.publish(topics.auditHead, [{ key: this.recordKey, value: { sealed } }]);
  }
}
