import type { ListedSession } from '@guardianx/contracts';
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

export interface SignInManner {
  method: ListedSession['method'];
  rememberMe: boolean;
}

@Schema({ collection: 'sessions', versionKey: false, timestamps: true })
export class SessionRecord {
  @Prop({ type: String, default: () => crypto.randomUUID() }) _id!: string;
  @Prop({ default: 2 }) v!: number;
  @Prop({ required: true, index: true }) userId!: string;
  @Prop({ type: String, required: true }) method!: SignInManner['method'];
  @Prop({ required: true }) rememberMe!: boolean;
  /** At the last refresh. */
  @Prop({ default: '' }) address!: string;
  @Prop({ default: '' }) userAgent!: string;
  /** Of the current refresh token, of the one that it replaced, and of the part that all share. */
  @Prop({ required: true, unique: true }) tokenHash!: string;
  @Prop({ index: true, sparse: true }) previousTokenHash?: string;
  @Prop({ index: true, sparse: true }) familyHash?: string;
  @Prop() rotatedAt?: Date;
  /** An ended session is kept until its last access token has expired. */
  @Prop({ index: true, sparse: true }) endedAt?: Date;
  @Prop({ required: true, expires: 0 }) expiresAt!: Date;
  createdAt!: Date;
}

export const sessionRecordSchema = SchemaFactory.createForClass(SessionRecord);
