import { groupBy, routes, type Body, type Reply, type SharedEntity } from '@guardianx/contracts';
import { keyOfEntity } from '@guardianx/detection';
import { isDuplicateKey, ServiceClient, TimeShare } from '@guardianx/platform';
import {
  BadRequestException,
  ConflictException,
  Injectable,
  type OnModuleInit,
} from '@nestjs/common';
import { Db, type Collection } from 'mongodb';
import type { FindingRecord, Involved } from '../incidents/records';
import { compileList, mostPeers, networkOf, peerSearchesOf, type PeerSearch } from './sharing';
import type { SharingOf } from './ties';

interface ListRecord {
  _id: 'list';
  v: 1;
  revision: number;
  entities: SharedEntity[];
}

/** What the events said of an entity. It is kept a while, so that an attack cannot make itself ordinary. */
interface Standing {
  _id: string;
  v: 1;
  entity: string;
  /** Null for one that is not busy. */
  reason: string | null;
  demo: boolean;
  expiresAt: Date;
}

interface Naming {
  entity: Involved;
  finding: FindingRecord;
}

const standingMs = 6 * 3_600_000;
const lookUpsPerBatch = 12;
const lookUpSeconds = 3;

/** A storm names thousands of new entities. Past this, only actors are worth the wait. */
const targetsMs = 250;
const peerNames: Record<string, string> = {
  'user.name': 'users',
  'host.name': 'hosts',
  'source.ip': 'addresses',
};

const idOf = (entity: Involved, demo: boolean) => `${demo ? 'demo:' : ''}${keyOfEntity(entity)}`;

/** A busy host or account ties the findings that are about it anyway. */
const isWorthAsking = ({ kind, role, isSubject }: Involved) =>
  role !== 'tried' && kind !== 'person' && (kind === 'address' || !isSubject);

const hasActed = (namings: Naming[]) => namings.some(({ entity }) => entity.role === 'actor');

/** Tells the entities that everything shares from those that tie findings together. */
@Injectable()
export class SharedEntities implements OnModuleInit {
  private readonly lists: Collection<ListRecord>;
  private readonly standings: Collection<Standing>;
  /** A look-up costs more as the store grows, and a long flood would keep search busy with nothing else. */
  private readonly timeShare = new TimeShare(1 / 10, 10_000);

  constructor(
    db: Db,
    private readonly services: ServiceClient,
  ) {
    this.lists = db.collection('shared-entities');
    this.standings = db.collection('entity-standings');
  }

  async onModuleInit(): Promise<void> {
    await this.standings.createIndexes([{ key: { expiresAt: 1 }, expireAfterSeconds: 0 }]);
  }

  async read(): Promise<Reply<typeof routes.getSharedEntities>> {
    const { entities = [], revision = 0 } = (await this.lists.findOne({ _id: 'list' })) ?? {};
    const busy = await this.standings
      .find({ reason: { $ne: null }, demo: false }, { sort: { expiresAt: -1 }, limit: 100 })
      .toArray();
    return {
      entities,
      revision,
      learnt: busy.map((it) => ({ entity: it.entity, reason: it.reason ?? '' })),
    };
  }

  async replace({ entities, revision }: Body<typeof routes.setSharedEntities>) {
    for (const { entity } of entities) {
      if (entity.endsWith(':')) throw new BadRequestException(`${entity} lacks a value`);
      if (/^address:.*\//.test(entity) && !networkOf(entity))
        throw new BadRequestException(`${entity} is no network. Write one as address:10.8.0.0/24`);
    }
    const saved = { entities, revision: revision + 1 };
    const conflict = new ConflictException('Somebody else has changed the list. Load it again');
    const { matchedCount, upsertedCount } = await this.lists
      .updateOne(
        { _id: 'list', revision },
        { $set: { v: 1, ...saved } },
        { upsert: revision === 0 },
      )
      .catch((error: unknown) => {
        throw isDuplicateKey(error) ? conflict : error;
      });
    if (matchedCount + upsertedCount === 0) throw conflict;
    return saved;
  }

  /** Entities that cannot be looked up in time count as not shared: gathering never waits for search. */
  async judge(findings: FindingRecord[]): Promise<SharingOf> {
    const listed = compileList((await this.lists.findOne({ _id: 'list' }))?.entities ?? []);
    const namings = groupBy(
      findings.flatMap((finding) => finding.entities.map((entity) => ({ entity, finding }))),
      ({ entity, finding }) => idOf(entity, finding.demo),
    );
    const known = await this.standings.find({ _id: { $in: [...namings.keys()] } }).toArray();
    const reasons = new Map(known.map(({ _id, reason }) => [_id, reason]));

    const unknown = [...namings]
      .filter(
        ([id, all]) =>
          !reasons.has(id) && all.some(({ entity }) => isWorthAsking(entity) && !listed(entity)),
      )
      .sort(([, a], [, b]) => Number(hasActed(b)) - Number(hasActed(a)) || b.length - a.length)
      .slice(0, lookUpsPerBatch);
    const signal = AbortSignal.timeout(lookUpSeconds * 1000);
    const patience = AbortSignal.timeout(targetsMs);
    for (const [id, all] of unknown) {
      if ((patience.aborted && !hasActed(all)) || this.timeShare.restMs() > 0) break;
      const start = performance.now();
      const first = all.reduce((a, b) => (b.finding.firstEventAt < a.finding.firstEventAt ? b : a));
      const reason = await this.lookUp(first, signal).catch(() => undefined);
      if (reason === undefined) break;
      this.timeShare.spend(start);
      reasons.set(id, await this.remember(id, first, reason));
    }

    return (entity, demo) => {
      const sharing = listed(entity);
      if (sharing) return sharing === 'own' ? undefined : sharing;
      return reasons.get(idOf(entity, demo)) ? 'busy' : undefined;
    };
  }

  private async lookUp({ entity, finding }: Naming, signal: AbortSignal): Promise<string | null> {
    const firstAt = Date.parse(finding.firstEventAt);
    const { screen, searches } = peerSearchesOf(entity, finding.demo, firstAt);
    if (screen && !(await this.crowdIn(screen, signal))) return null;
    for (const search of searches) {
      const crowd = await this.crowdIn(search, signal);
      if (crowd) return `Seen with over ${mostPeers} ${peerNames[crowd]} in ordinary events`;
    }
    return null;
  }

  /** A field with too many values. A busy entity is in every block, and is known by the first few. */
  private async crowdIn(search: PeerSearch, signal: AbortSignal): Promise<string | undefined> {
    const query = { ...search, limit: 1, untilDistinct: mostPeers + 1, timeout: lookUpSeconds / 4 };
    const { fields } = await this.services.read(routes.searchCounts, { query }, signal);
    return fields.find(({ distinct }) => distinct > mostPeers)?.field;
  }

  /** The first replica's judgement stands. */
  private async remember(_id: string, { entity, finding }: Naming, reason: string | null) {
    const expiresAt = new Date(Date.now() + standingMs);
    const earlier = await this.standings.findOneAndUpdate(
      { _id },
      {
        $setOnInsert: { v: 1, entity: keyOfEntity(entity), reason, demo: finding.demo, expiresAt },
      },
      { upsert: true },
    );
    return earlier ? earlier.reason : reason;
  }
}
