import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

@Schema({ collection: 'avatars', versionKey: false })
export class AvatarRecord {
  /** Its user's. */
  @Prop({ type: String }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  /** `timestamp.type`, so that a new avatar has a new address and an old one may be cached. */
  @Prop({ required: true }) file!: string;
  @Prop({ required: true }) type!: string;
  @Prop({ required: true }) bytes!: Buffer;
}

export const avatarRecordSchema = SchemaFactory.createForClass(AvatarRecord);
