import {
  accessEntrySchema,
  rolePermissions,
  topics,
  type AccessEntry,
  type RecordOf,
} from '@guardianx/contracts';
import { deriveKey, hashToken, seal, unseal } from '@guardianx/credentials';
import { Follower, type Bus, type Publication } from '@guardianx/messaging';
import { createPublicKey, type KeyObject } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { AddressRanges } from '../outbound/address-policy';
import type { Caller } from './caller';

type Entry<Kind> = Extract<AccessEntry, { kind: Kind }>;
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
 * Every process holds in memory all that decides who gets in. It checks a token with no call to the
 * auth service, so intake goes on while that service or MongoDB is down.
 */
export class AccessTable {
  readonly changes = new EventEmitter<{ change: [] }>();
  private readonly signingKeys = new Map<string, { key: KeyObject; retiresAt: number }>();
  private readonly users = new Map<string, Entry<'user'>>();
  private restrictions: { revision: number; allowed?: AddressRanges } = { revision: 0 };
  private readonly apiKeys = new Map<string, Entry<'api-key'>>();
  private readonly follower: Follower<AccessRecord>;

  constructor(bus: Bus, secret: string) {
    const key = topicKey(secret);
    this.follower = new Follower(bus, topics.access, 'access', ({ sealed }) => {
      // What does not open was forged, or sealed with an earlier secret.
      const entry = accessEntrySchema.safeParse(JSON.parse(unseal(key, sealed) ?? 'null'));
      if (!entry.success) return;
      this.apply(entry.data);
      this.changes.emit('change');
    });
  }

  catchUp(): Promise<void> {
    return this.follower.catchUp();
  }

  stop(): Promise<void> {
    return this.follower.stop();
  }

  async signingKey(id: string): Promise<KeyObject | undefined> {
    return (await this.lookUp(this.signingKeys, id))?.key;
  }

  async apiKey(token: string): Promise<Entry<'api-key'> | undefined> {
    const entry = await this.lookUp(this.apiKeys, hashToken(token));
    return entry?.revoked || (entry?.expiresAt ?? Infinity) <= Date.now() ? undefined : entry;
  }

  /** Whose a key is or was, for the record. It grants nothing. */
  nameOfApiKey(token: string): { id: string; name: string } | undefined {
    const entry = this.apiKeys.get(hashToken(token));
    return entry && { id: entry.id, name: entry.name };
  }

  /** What is left of a token's caller, after all that has happened since it was signed. */
  asOfNow(caller: Caller): Caller | undefined {
    const { session } = caller;
    if (!session) return caller;
    if ((this.signingKeys.get(session.keyId)?.retiresAt ?? 0) <= Date.now()) return undefined;
    const user = this.users.get(caller.id);
    if (!user || user.revision < session.revision) return caller;
    const isEnded = user.endedSessions?.includes(session.id) ?? session.revision < user.revision;
    if (user.role === null || isEnded) return undefined;
    return { ...caller, permissions: rolePermissions[user.role] };
  }

  admits(address: string): boolean {
    const { allowed } = this.restrictions;
    return !allowed || allowed.has(address);
  }

  /** A key that is not here may have been made a moment ago. */
  private async lookUp<T>(table: Map<string, T>, key: string): Promise<T | undefined> {
    if (!table.has(key)) await this.catchUp();
    return table.get(key);
  }

  /** Announcements may be repeated late, so none can undo a later one. */
  private apply(entry: AccessEntry): void {
    switch (entry.kind) {
      case 'signing-key': {
        const known = this.signingKeys.get(entry.id)?.retiresAt ?? Infinity;
        const retiresAt = Math.min(known, entry.retiresAt ?? Infinity);
        this.signingKeys.set(entry.id, { key: createPublicKey(entry.publicKeyPem), retiresAt });
        return;
      }
      case 'api-key':
        if (!this.apiKeys.get(entry.tokenHash)?.revoked) this.apiKeys.set(entry.tokenHash, entry);
        return;
      case 'user':
        if (entry.revision >= (this.users.get(entry.id)?.revision ?? 0))
          this.users.set(entry.id, entry);
        return;
      case 'ip-restrictions': {
        const { revision, ranges } = entry;
        const allowed = ranges.length > 0 ? new AddressRanges(ranges) : undefined;
        if (revision >= this.restrictions.revision) this.restrictions = { revision, allowed };
      }
    }
  }
}
