import {
  roles,
  type Factor,
  type ManagedUser,
  type ProviderId,
  type Role,
} from '@guardianx/contracts';
import { Prop, Schema, SchemaFactory } from '@nestjs/mongoose';
import type { HydratedDocument } from 'mongoose';

@Schema({ _id: false })
export class FactorRecord {
  @Prop({ required: true }) id!: string;
  @Prop({ type: String, required: true }) kind!: Factor['factor_type'];
  @Prop({ default: '' }) name!: string;
  @Prop({ required: true }) createdAt!: Date;
  @Prop() verifiedAt?: Date;
  /** For an app: its key, and the last 30-second step whose code was taken. */
  @Prop() sealedKey?: string;
  @Prop() lastStep?: number;
  /** For a phone: its number, and the one code that is waiting. */
  @Prop() phone?: string;
  @Prop() codeHash?: string;
  @Prop() codeExpiresAt?: Date;
}

@Schema({ _id: false })
export class IdentityRecord {
  @Prop({ required: true }) id!: string;
  @Prop({ type: String, required: true }) provider!: ProviderId;
  /** The issuer and its own id for the person, which outlasts a change of e-mail address. */
  @Prop({ required: true }) subject!: string;
  @Prop({ required: true }) email!: string;
  @Prop({ required: true }) createdAt!: Date;
}

@Schema({ collection: 'users', versionKey: false, timestamps: true })
export class UserRecord {
  @Prop({ type: String, default: () => crypto.randomUUID() }) _id!: string;
  @Prop({ default: 2 }) v!: number;
  /** In lower case. */
  @Prop({ required: true, unique: true }) email!: string;
  @Prop({ type: String, required: true }) status!: ManagedUser['status'];
  @Prop({ type: String, enum: roles, required: true }) role!: Role;
  @Prop({ default: '' }) firstName!: string;
  @Prop({ default: '' }) lastName!: string;
  @Prop() avatarFile?: string;

  @Prop() passwordHash?: string;
  @Prop({ type: [SchemaFactory.createForClass(IdentityRecord)] }) identities!: IdentityRecord[];
  /** Or signing in with one would link it again, by its e-mail address. */
  @Prop({ type: [String], default: undefined }) unlinkedSubjects?: string[];
  @Prop({ type: [SchemaFactory.createForClass(FactorRecord)] }) factors!: FactorRecord[];
  @Prop({ type: [String] }) recoveryCodeHashes!: string[];
  @Prop({ default: false }) mfaRequired!: boolean;

  /** Of the last announcement. Access tokens carry it, so services can tell which is the newer. */
  @Prop({ default: 0 }) revision!: number;
  /** Every change counts here, so that two at once conflict and run one after the other. */
  @Prop({ default: 0 }) changeCount!: number;
  @Prop() lastSignInAt?: Date;
  @Prop() lastSignInFrom?: string;
  /** When a sign-up that was never confirmed is forgotten. */
  @Prop({ expires: 0 }) expiresAt?: Date;
  /** Unique, so that of two racing set-ups only one makes an administrator. */
  @Prop({ unique: true, sparse: true }) isFirst?: boolean;
  createdAt!: Date;
  updatedAt!: Date;
}
export type UserDocument = HydratedDocument<UserRecord>;

export const userRecordSchema = SchemaFactory.createForClass(UserRecord).index(
  { 'identities.subject': 1 },
  { unique: true, partialFilterExpression: { 'identities.subject': { $exists: true } } },
);

export const verifiedFactors = ({ factors }: UserRecord): FactorRecord[] =>
  factors.filter(({ verifiedAt }) => verifiedAt);

export function activate(user: UserRecord): void {
  user.status = 'active';
  user.expiresAt = undefined;
}
