import type { AccessEntry, ApiKey } from '@guardianx/contracts';
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

@Schema({ collection: 'api-keys', versionKey: false, timestamps: true })
export class ApiKeyRecord {
  @Prop({ type: String, default: () => crypto.randomUUID() }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  @Prop({ required: true }) name!: string;
  @Prop({ required: true }) tokenHash!: string;
  @Prop({ type: [String], required: true }) scopes!: ApiKey['scopes'];
  @Prop() source?: string;
  @Prop({ required: true }) createdBy!: string;
  @Prop() expiresAt?: Date;
  @Prop() revokedAt?: Date;
  createdAt!: Date;
}

export const apiKeyRecordSchema = SchemaFactory.createForClass(ApiKeyRecord);

export function toApiKey({
  _id,
  name,
  scopes,
  source,
  createdAt,
  expiresAt,
}: ApiKeyRecord): ApiKey {
  return {
    id: _id,
    name,
    scopes,
    source: source ?? null,
    createdAt: createdAt.toISOString(),
    expiresAt: expiresAt?.toISOString() ?? null,
  };
}

export function toAccessEntry({
  _id,
  name,
  scopes,
  source,
  tokenHash,
  revokedAt,
  expiresAt,
}: ApiKeyRecord): AccessEntry {
  return {
    kind: 'api-key',
    id: _id,
    name,
    scopes,
    source: source ?? null,
    tokenHash,
    revoked: revokedAt !== undefined,
    expiresAt: expiresAt?.getTime(),
  };
}
