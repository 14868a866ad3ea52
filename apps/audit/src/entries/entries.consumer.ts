import { auditEntrySchema, topics, type AuditEntry, type RecordOf } from '@guardianx/contracts';
import { unseal } from '@guardianx/credentials';
import { Bus, Consume, type Delivery } from '@guardianx/messaging';
import { auditTopicKey, Config, Metrics } from '@guardianx/platform';
import { Controller } from '@nestjs/common';
import { Chain } from '../chain/chain';
import { signInBatch } from './sign-in-events';

@Controller()
export class EntriesConsumer {
  private readonly key: Buffer;

  constructor(
    private readonly chain: Chain,
    private readonly bus: Bus,
    private readonly metrics: Metrics,
    config: Config,
  ) {
    this.key = auditTopicKey(config.secret);
  }

  /** A delivery of this size holds fewer sign-ins than a batch of logs may. */
  @Consume({ topic: topics.auditEntries, stage: 'audit', deliveryBytes: 256 * 1024 })
  async keep({ records }: Delivery<RecordOf<typeof topics.auditEntries>>): Promise<void> {
    const entries = records.flatMap(({ value }) => this.open(value.sealed) ?? []);
    if (entries.length === 0) return;
    await this.chain.append(entries);
    const value = signInBatch(entries, Date.now());
    if (value) await this.bus.publish(topics.rawLogs, [{ value }]);
    this.metrics.countEvents('audit', entries.length);
  }

  /** One that opens and cannot be read is ours, and is thrown, to be kept as a dead letter. */
  private open(sealed: string): AuditEntry | undefined {
    const text = unseal(this.key, sealed);
    if (text !== undefined) return auditEntrySchema.parse(JSON.parse(text));
    const detail = 'An entry was forged, or sealed under another secret';
    this.metrics.reportDrop('audit', 'unsealed', 1, detail);
    return undefined;
  }
}
