import type { RuleDefinition } from '@guardianx/contracts';
import type { RuleLinks } from '@guardianx/detection';
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

export type StoredDefinition = Omit<RuleDefinition, 'id'>;

/** Who saved a rule's content, and when. */
export interface Edition {
  version: number;
  savedAt: Date;
  /** Null for what was shipped, or saved before versions were kept. */
  savedBy: string | null;
}

/** Format 1 has no `links` and no `edition`: read them through the functions below. */
@Schema({ collection: 'rules', versionKey: false, minimize: false })
export class RuleRecord {
  @Prop({ type: String, required: true }) _id!: string;
  @Prop({ type: Number, required: true }) v!: 1 | 2;
  @Prop({ type: Object, required: true }) definition!: StoredDefinition;
  @Prop({ type: Object }) links?: RuleLinks;
  @Prop({ type: Object }) edition?: Edition;
  /** The revision of the rule set at this rule's last change, and at the last change to its logic. */
  @Prop({ required: true }) revision!: number;
  @Prop({ required: true }) logicRevision!: number;
  @Prop({ required: true }) createdAt!: Date;
  @Prop() updatedAt?: Date;
}

export const ruleRecordSchema = SchemaFactory.createForClass(RuleRecord);

export const editionOf = ({ edition, updatedAt, createdAt }: RuleRecord): Edition =>
  edition ?? { version: 1, savedAt: updatedAt ?? createdAt, savedBy: null };

export const storedLinksOf = ({ links }: Pick<RuleRecord, 'links'>): RuleLinks =>
  links ?? { kind: 'native', rules: [], lists: [], generate: false };
