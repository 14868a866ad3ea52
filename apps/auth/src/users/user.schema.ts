import { roles, type Role, type User } from '@guardianx/contracts';
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';

@Schema({ collection: 'users', versionKey: false, timestamps: true })
export class UserRecord {
  @Prop({ type: String, default: () => crypto.randomUUID() }) _id!: string;
  @Prop({ default: 1 }) v!: number;
  /** In lower case. */
  @Prop({ required: true, unique: true }) email!: string;
  @Prop({ required: true }) passwordHash!: string;
  @Prop({ type: String, enum: roles, required: true }) role!: Role;
  @Prop({ default: '' }) firstName!: string;
  @Prop({ default: '' }) lastName!: string;
  /** Unique, so that of two racing set-ups only one makes an administrator. */
  @Prop({ unique: true, sparse: true }) isFirst?: boolean;
}

export const userRecordSchema = SchemaFactory.createForClass(UserRecord);

export function toUser(record: UserRecord): User {
  return {
    id: record._id,
    email: record.email,
    role: record.role,
    user_metadata: { first_name: record.firstName, last_name: record.lastName, avatar_url: null },
    factors: [],
  };
}
