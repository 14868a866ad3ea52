import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';
import type { SignInManner } from '../sessions/session.schema';

export type Purpose = 'confirm' | 'reset' | 'invitation' | 'second-step';

/** A token that works once: in a mailed link, or between the two steps of a sign-in. */
@Schema({ collection: 'account-links', versionKey: false })
export class LinkRecord {
  /** The token's hash. */
  @Prop({ type: String }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  @Prop({ type: String, required: true }) purpose!: Purpose;
  @Prop({ required: true, index: true }) userId!: string;
  @Prop({ required: true, expires: 0 }) expiresAt!: Date;
  /** Its own sign-up's, so that a stranger who signs up with the same address changes nothing. */
  @Prop({ type: Object }) signUp?: { firstName: string; lastName: string; passwordHash: string };
  @Prop({ type: Object }) signIn?: SignInManner;
}

export const linkRecordSchema = SchemaFactory.createForClass(LinkRecord);
