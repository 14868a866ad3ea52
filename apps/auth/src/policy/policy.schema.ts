import type { IpRestriction } from '@guardianx/contracts';
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

/** There is just one. */
@Schema({ collection: 'security-policy', versionKey: false })
export class PolicyRecord {
  @Prop({ type: String }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  @Prop({ default: false }) requireMfa!: boolean;
  @Prop({ default: true }) allowSignUp!: boolean;
  @Prop({ type: [Object] }) ipRestrictions!: IpRestriction[];
  @Prop({ default: 0 }) revision!: number;
}

export const policyRecordSchema = SchemaFactory.createForClass(PolicyRecord);
