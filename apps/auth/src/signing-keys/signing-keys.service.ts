import { topics } from '@guardianx/contracts';
import { accessToken, deriveKey, seal, tokenIssuer, unseal } from '@guardianx/credentials';
import { Bus } from '@guardianx/messaging';
import { accessRecord, Config } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { InjectModel } from '@nestjs/mongoose';
import { SignJWT, type JWTPayload } from 'jose';
import { Model } from 'mongoose';
import {
  createPrivateKey,
  createPublicKey,
  generateKeyPairSync,
  type JsonWebKey,
  type KeyObject,
} from 'node:crypto';
import { SigningKeyRecord } from './signing-key.schema';

interface SigningKey {
  id: string;
  publicKeyPem: string;
  privateKey: KeyObject;
}

@Injectable()
export class SigningKeysService implements OnModuleInit {
  private readonly sealingKey: Buffer;
  private current!: SigningKey;

  constructor(
    @InjectModel(SigningKeyRecord.name) private readonly records: Model<SigningKeyRecord>,
    private readonly config: Config,
    private readonly bus: Bus,
  ) {
    this.sealingKey = deriveKey(config.secret, 'signing-keys');
  }

  /** Replicas that start together may each make a key. That is harmless: all are published. */
  async onModuleInit(): Promise<void> {
    const keys = await this.usableKeys();
    this.current = keys[0] ?? (await this.generate());
    const announced = keys.length > 0 ? keys : [this.current];
    await this.bus.publish(
      topics.access,
      announced.map(({ id, publicKeyPem }) =>
        accessRecord(this.config.secret, { kind: 'signing-key', id, publicKeyPem }),
      ),
    );
  }

  sign(claims: JWTPayload): Promise<string> {
    return new SignJWT(claims)
      .setProtectedHeader({ alg: accessToken.algorithm, kid: this.current.id, typ: 'JWT' })
      .setIssuer(tokenIssuer)
      .setAudience(accessToken.audience)
      .setIssuedAt()
      .sign(this.current.privateKey);
  }

  async publicKeys(): Promise<JsonWebKey[]> {
    return (await this.usableKeys()).map(({ id, publicKeyPem }) => ({
      ...createPublicKey(publicKeyPem).export({ format: 'jwk' }),
      kid: id,
      alg: accessToken.algorithm,
      use: 'sig',
    }));
  }

  /** Newest first. Changing the secret retires every key that the old one sealed. */
  private async usableKeys(): Promise<SigningKey[]> {
    const records = await this.records.find().sort({ createdAt: -1 }).lean();
    return records.flatMap(({ _id, publicKeyPem, sealedPrivateKey }) => {
      const pem = unseal(this.sealingKey, sealedPrivateKey);
      return pem === undefined ? [] : { id: _id, publicKeyPem, privateKey: createPrivateKey(pem) };
    });
  }

  private async generate(): Promise<SigningKey> {
    const { publicKey, privateKey } = generateKeyPairSync('ec', {
      namedCurve: 'P-256',
      publicKeyEncoding: { type: 'spki', format: 'pem' },
      privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
    });
    const { _id } = await this.records.create({
      publicKeyPem: publicKey,
      sealedPrivateKey: seal(this.sealingKey, privateKey),
    });
    return { id: _id, publicKeyPem: publicKey, privateKey: createPrivateKey(privateKey) };
  }
}
