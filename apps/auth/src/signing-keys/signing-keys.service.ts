import { messageOf, topics, type AccessEntry } from '@guardianx/contracts';
import { accessToken, deriveKey, seal, tokenIssuer, unseal } from '@guardianx/credentials';
import { Bus } from '@guardianx/messaging';
import { accessRecord, Config, type Requester } from '@guardianx/platform';
import {
  Injectable,
  Logger,
  type OnApplicationBootstrap,
  type OnModuleDestroy,
} from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { SignJWT, type JWTPayload } from 'jose';
import { Model } from 'mongoose';
import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type JsonWebKey,
} from 'node:crypto';
import { Changes, itself, type Change } from '../changes/changes';
import { accessTokenMs, dayMs, fromNow, hourMs, minuteMs } from '../time';
import { SigningKeyRecord } from './signing-key.schema';

const rotateEveryMs = 30 * dayMs;

type PublicPart = Pick<SigningKeyRecord, '_id' | 'publicKeyPem' | 'retiresAt'>;
const entryOf = ({ _id, publicKeyPem, retiresAt }: PublicPart): AccessEntry => ({
  kind: 'signing-key',
  id: _id,
  publicKeyPem,
  retiresAt: retiresAt?.getTime(),
});

@Injectable()
export class SigningKeysService implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly logger = new Logger('Signing keys');
  private readonly sealingKey: Buffer;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    @InjectModel(SigningKeyRecord.name) private readonly records: Model<SigningKeyRecord>,
    private readonly changes: Changes,
    private readonly config: Config,
    private readonly bus: Bus,
  ) {
    this.sealingKey = deriveKey(config.secret, 'signing-keys');
  }

  async onApplicationBootstrap(): Promise<void> {
    await this.changes.make(itself, (change) => this.updateAll({ updatedAt: new Date() }, change));
    await this.rotateIfDue();
    this.timer = setInterval(() => {
      this.rotateIfDue().catch((error: unknown) =>
        this.logger.warn(`Not rotated: ${messageOf(error)}`),
      );
    }, hourMs);
  }

  onModuleDestroy(): void {
    clearInterval(this.timer);
  }

  /** It reads the key each time, so that a rotation on one replica holds on all. */
  async sign(claims: JWTPayload): Promise<string> {
    const key = await this.current();
    if (!key) throw new Error('There is no signing key that this secret opens');
    return new SignJWT(claims)
      .setProtectedHeader({ alg: accessToken.algorithm, kid: key._id, typ: 'JWT' })
      .setIssuer(tokenIssuer)
      .setAudience(accessToken.audience)
      .setIssuedAt()
      .sign(createPrivateKey(key.privateKeyPem));
  }

  async publicKeys(): Promise<JsonWebKey[]> {
    return (await this.usable())
      .filter(({ retiresAt = Infinity }) => +retiresAt > Date.now())
      .map(({ _id, publicKeyPem }) => ({
        ...createPublicKey(publicKeyPem).export({ format: 'jwk' }),
        kid: _id,
        alg: accessToken.algorithm,
        use: 'sig',
      }));
  }

  /** Replicas that rotate together each make a key. That is harmless: all are published. */
  async rotate(by: Requester, retireNow: boolean): Promise<string> {
    const { publicKey, privateKey } = generateKeyPairSync('ec', {
      namedCurve: 'P-256',
      publicKeyEncoding: { type: 'spki', format: 'pem' },
      privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    });
    const key = { _id: crypto.randomUUID(), publicKeyPem: publicKey };
    // First, so that nothing is signed with a key that the services cannot yet learn.
    await this.bus.publish(topics.access, [accessRecord(this.config.secret, entryOf(key))]);

    const retiresAt = fromNow(retireNow ? -minuteMs : accessTokenMs + minuteMs);
    await this.changes.make(by, async (change) => {
      const retired = await this.updateAll({ $min: { retiresAt } }, change);
      const sealedPrivateKey = seal(this.sealingKey, privateKey);
      await new this.records({ ...key, sealedPrivateKey }).save({ session: change.session });
      if (retired > 0)
        change.audit({ type: 'signing_key_rotated', details: { kid: key._id, retireNow } });
    });
    return key._id;
  }

  private async rotateIfDue(): Promise<void> {
    const key = await this.current();
    if (!key || key.createdAt < fromNow(-rotateEveryMs)) await this.rotate(itself, false);
  }

  /** Announces the keys. Since it writes to them, a stale announcement cannot follow a newer one. */
  private async updateAll(update: object, { session, announce }: Change): Promise<number> {
    await this.records.updateMany({}, update, { session });
    const keys = await this.usable(session);
    keys.map(entryOf).forEach(announce);
    return keys.length;
  }

  private async current() {
    return (await this.usable()).find(({ retiresAt }) => !retiresAt);
  }

  /** Newest first. Changing the secret retires every key that the old one sealed. */
  private async usable(session?: Change['session']) {
    const records = await this.records.find({}, null, { session }).sort({ createdAt: -1 }).lean();
    return records.flatMap((record) => {
      const privateKeyPem = unseal(this.sealingKey, record.sealedPrivateKey);
      return privateKeyPem === undefined ? [] : Object.assign(record, { privateKeyPem });
    });
  }
}
