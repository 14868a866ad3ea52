import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

@Schema({ collection: 'sessions', versionKey: false, timestamps: true })
export class SessionRecord {
  @Prop({ type: String, default: () => crypto.randomUUID() }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  @Prop({ required: true, index: true }) userId!: string;
  @Prop({ required: true }) rememberMe!: boolean;
  /** Of the current refresh token, and of the one that it replaced. */
  @Prop({ required: true, unique: true }) tokenHash!: string;
  @Prop({ index: true, sparse: true }) previousTokenHash?: string;
  @Prop() rotatedAt?: Date;
  @Prop({ required: true, expires: 0 }) expiresAt!: Date;
}

export const sessionRecordSchema = SchemaFactory.createForClass(SessionRecord);
