import { accessEntrySchema, topics, type AccessEntry, type RecordOf } from '@guardianx/contracts';
import { deriveKey, hashToken, seal, unseal } from '@guardianx/credentials';
import { Follower, type Bus, type Publication } from '@guardianx/messaging';
import { createPublicKey, type KeyObject } from 'node:crypto';

type ApiKeyEntry = Extract<AccessEntry, { kind: 'api-key' }>;
type AccessRecord = RecordOf<typeof topics.access>;

const topicKey = (secret: string) => deriveKey(secret, 'access-topic');

/** Entries are sealed, so that being able to write to Kafka is not enough to mint access. */
export function accessRecord(secret: string, entry: AccessEntry): Publication<AccessRecord> {
  return {
    key: `${entry.kind}/${entry.id}`,
    value: { sealed: seal(topicKey(secret), JSON.stringify(entry)) },
  };
}

/**
 * Every process holds the public signing keys and the API keys in memory. It checks a token with no
 * call to the auth service, so intake goes on while that service or MongoDB is down.
 */
export class AccessTable {
  private readonly signingKeys = new Map<string, KeyObject>();
  private readonly apiKeys = new Map<string, ApiKeyEntry>();
  private readonly follower: Follower<AccessRecord>;

  constructor(bus: Bus, secret: string) {
    const key = topicKey(secret);
    this.follower = new Follower(bus, topics.access, 'access', ({ sealed }) => {
      // What does not open was forged, or sealed with an earlier secret.
      const entry = accessEntrySchema.safeParse(JSON.parse(unseal(key, sealed) ?? 'null'));
      if (entry.success) this.apply(entry.data);
    });
  }

  catchUp(): Promise<void> {
    return this.follower.catchUp();
  }

  stop(): Promise<void> {
    return this.follower.stop();
  }

  signingKey(id: string): Promise<KeyObject | undefined> {
    return this.lookUp(this.signingKeys, id);
  }

  async apiKey(token: string): Promise<ApiKeyEntry | undefined> {
    const entry = await this.lookUp(this.apiKeys, hashToken(token));
    return entry?.revoked ? undefined : entry;
  }

  /** A key that is not here may have been made a moment ago. */
  private async lookUp<T>(table: Map<string, T>, key: string): Promise<T | undefined> {
    if (!table.has(key)) await this.catchUp();
    return table.get(key);
  }

  private apply(entry: AccessEntry): void {
    if (entry.kind === 'signing-key') {
      this.signingKeys.set(entry.id, createPublicKey(entry.publicKeyPem));
    } else if (!this.apiKeys.get(entry.tokenHash)?.revoked) {
      // Revocation is final, in whatever order the announcements come.
      this.apiKeys.set(entry.tokenHash, entry);
    }
  }
}
