import { limits, messageOf, type IpRestriction, type SecurityPolicy } from '@guardianx/contracts';
import { AddressRanges, type Deed, type SignedIn } from '@guardianx/platform';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  NotFoundException,
  type OnApplicationBootstrap,
} from '@nestjs/common';
import type { HydratedDocument } from 'mongoose';
import { Changes, itself, nextRevision, type Change } from '../changes/changes';
import { Standings } from '../users/standings';
import { PolicyStore } from './policy-store';
import type { PolicyRecord } from './policy.schema';
import { spellRange } from './range-spelling';

const toPolicy = ({ requireMfa, allowSignUp }: SecurityPolicy) => ({ requireMfa, allowSignUp });

@Injectable()
export class PolicyService implements OnApplicationBootstrap {
  constructor(
    private readonly store: PolicyStore,
    private readonly changes: Changes,
    private readonly standings: Standings,
  ) {}

  /** The database is the record: a new Kafka cluster, or a new secret, lifts no restriction. */
  async onApplicationBootstrap(): Promise<void> {
    await this.changes.make(itself, async (change) => {
      const policy = await this.store.take(change.session);
      await saveRestrictions(policy, change);
      await this.standings.announceAll(policy, change);
    });
  }

  async get(): Promise<SecurityPolicy> {
    return toPolicy(await this.store.get());
  }

  update(by: SignedIn, wanted: Partial<SecurityPolicy>): Promise<SecurityPolicy> {
    return this.changes.make(by, async (change) => {
      const policy = (await this.store.take(change.session)).set(wanted);
      if (policy.isModified('requireMfa')) await this.standings.announceAll(policy, change);
      await policy.save();
      change.audit({ type: 'security_policy_change', details: wanted });
      return toPolicy(policy);
    });
  }

  async restrictions(): Promise<IpRestriction[]> {
    return (await this.store.get()).ipRestrictions;
  }

  async addRestriction(by: SignedIn, given: Omit<IpRestriction, 'id'>): Promise<IpRestriction> {
    checkRange(given.ip);
    const added = { id: crypto.randomUUID(), ...given, ip: spellRange(given.ip) };
    await this.restrict(by, (list) => {
      if (list.some(({ ip }) => spellRange(ip) === added.ip))
        throw new ConflictException(`${added.ip} is on the list already`);
      if (list.length >= limits.ipRestrictions)
        throw new ConflictException(`The list holds at most ${limits.ipRestrictions} entries`);
      return [[...list, added], { type: 'ip_restriction_added', details: added }];
    });
    return added;
  }

  removeRestriction(by: SignedIn, id: string): Promise<void> {
    return this.restrict(by, (list) => {
      const removed = list.find((entry) => entry.id === id);
      if (!removed) throw new NotFoundException('IP restriction not found');
      const rest = list.filter((entry) => entry !== removed);
      return [rest, { type: 'ip_restriction_removed', details: { ...removed } }];
    });
  }

  clearRestrictions(by: SignedIn): Promise<void> {
    return this.restrict(by, (list) => [
      [],
      { type: 'ip_restrictions_cleared', details: { removed: list.map(({ ip }) => ip) } },
    ]);
  }

  private restrict(
    by: SignedIn,
    edit: (list: IpRestriction[]) => [IpRestriction[], Deed],
  ): Promise<void> {
    return this.changes.make(by, async (change) => {
      const policy = await this.store.take(change.session);
      const [list, deed] = edit([...policy.ipRestrictions]);
      checkRestrictions(list, by);
      policy.ipRestrictions = list;
      await saveRestrictions(policy, change);
      change.audit(deed);
    });
  }
}

function checkRange(written: string): void {
  try {
    new AddressRanges([written]);
  } catch (error) {
    throw new BadRequestException(messageOf(error));
  }
}

function checkRestrictions(list: IpRestriction[], { caller, address }: SignedIn): void {
  const allowed = new AddressRanges(list.map(({ ip }) => ip));
  if (list.length > 0 && caller.kind !== 'service' && !allowed.has(address)) {
    throw new ConflictException(
      `That would lock you out: the list would not let in your address, ${address}`,
    );
  }
}

async function saveRestrictions(policy: HydratedDocument<PolicyRecord>, { announce }: Change) {
  policy.revision = nextRevision(policy.revision);
  await policy.save();
  const ranges = policy.ipRestrictions.map(({ ip }) => ip);
  announce({ kind: 'ip-restrictions', id: 'all', revision: policy.revision, ranges });
}
