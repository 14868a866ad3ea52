import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

@Schema({ collection: 'signing-keys', versionKey: false, timestamps: true })
export class SigningKeyRecord {
  /** The `kid` of the tokens that it signs. */
  @Prop({ type: String, default: () => crypto.randomUUID() }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  @Prop({ required: true }) publicKeyPem!: string;
  /** Sealed with the installation's secret, so that a copy of the database signs nothing. */
  @Prop({ required: true }) sealedPrivateKey!: string;
  /** Set once it no longer signs. From then on its tokens are refused, and a day later it is deleted. */
  @Prop({ expires: '1d' }) retiresAt?: Date;
  createdAt!: Date;
}

export const signingKeyRecordSchema = SchemaFactory.createForClass(SigningKeyRecord);
