import type { RuleDefinition } from '@guardianx/contracts';
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

export type StoredDefinition = Omit<RuleDefinition, 'id'>;

@Schema({ collection: 'rules', versionKey: false, timestamps: true, minimize: false })
export class RuleRecord {
  @Prop({ type: String, required: true }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  @Prop({ type: Object, required: true }) definition!: StoredDefinition;
  /** The revision of the rule set at this rule's last change, and at the last change to its logic. */
  @Prop({ required: true }) revision!: number;
  @Prop({ required: true }) logicRevision!: number;
  createdAt!: Date;
}

export const ruleRecordSchema = SchemaFactory.createForClass(RuleRecord);
