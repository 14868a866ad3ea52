import { z } from 'zod';
import { roleSchema } from './access';
import { alertSummarySchema } from './alert';
import { anomalySummarySchema } from './anomaly';
import { fromTopicColumns, toTopicColumns, type TopicColumns } from './columns/topic-columns';
import {
  dateOrderSchema,
  formatChoiceSchema,
  type Fields,
  type SecurityEvent,
  type Severity,
} from './event';
import { indicatorRecordSchema } from './intel';
import { directoryChangeSchema } from './physical';
import { incidentChangeSchema, mentionSchema } from './response';

export interface Topic<T = unknown> {
  /** Ends in the version of its records. The installation's namespace goes in front. */
  name: string;
  /** Decodes a record's JSON, and encodes it again. */
  schema: z.ZodType<T>;
  /** Spread over the configured number of partitions; otherwise it has one. */
  partitioned: boolean;
  /** Hours, or `latest` for a compacted topic that keeps the last record of each key. */
  keep: number | 'latest';
  /** Kafka compacts only closed segments, so a topic that is rewritten often needs small ones. */
  segmentBytes?: number;
}

export type RecordOf<T> = T extends Topic<infer Value> ? Value : never;

/** Checking every element would cost as much as storing it. A broken one ends as a dead letter. */
const listOf = <T>() => z.custom<T[]>(Array.isArray);

const eventsAsColumns = z.codec(z.custom<TopicColumns>(), listOf<SecurityEvent>(), {
  decode: fromTopicColumns,
  encode: toTopicColumns,
});

/** The raw record that something was made from. Stages use it to recognise their own replays. */
const originSchema = z.object({
  partition: z.number(),
  offset: z.number(),
  receivedAt: z.number(),
});
export type Origin = z.infer<typeof originSchema>;

/** What a protocol carries beside the log itself. */
export interface Wrapper {
  /** The sender's word on when it happened, which wins over the log's own. */
  time?: number;
  /** When the sender saw it, for a log that names no time. */
  observedAt?: number;
  severity?: Severity;
  /** The protocol carries the fields apart, so a log that is plain prose is no parse failure. */
  isStructured?: boolean;
  /** Added where the log has no field of that name. */
  fields?: Fields;
  /** Logs of one source with the same identity are one log, sent more than once. */
  identity?: string;
}

const rawBatchSchema = z.object({
  /** An event's id is this, a dash and its index. */
  id: z.string(),
  receivedAt: z.number(),
  source: z.string(),
  sourceType: z.string(),
  format: formatChoiceSchema,
  timezone: z.string().optional(),
  dateOrder: dateOrderSchema.optional(),
  demo: z.boolean().optional(),
  /** Batches with the same identity are one batch, sent more than once. */
  identity: z.string().optional(),
  logs: listOf<string>(),
  /** The indexes of logs that were sent as objects, and so are JSON whatever `format` says. */
  objects: listOf<number>().optional(),
  /** For syslog: the address that each log came from. */
  senders: listOf<string>().optional(),
  /** For an old file: missing years are chosen as if it had been received then. */
  writtenAt: z.number().optional(),
  /** For rows of CSV. */
  header: z.string().optional(),
  /** The source's, as they were at receipt, so that a replay extracts the same fields. */
  extractors: z.array(z.string()).optional(),
  /** Sent from the test form. */
  test: z.boolean().optional(),
  /** The name of the integration that collected it. */
  integration: z.string().optional(),
  /** History from before that integration was set up. */
  backfill: z.boolean().optional(),
  /** What a shipper or a collector said about each log. */
  wrappers: listOf<Wrapper>().optional(),
});
export type RawBatch = z.infer<typeof rawBatchSchema>;

const eventBatchSchema = z.object({
  origin: originSchema,
  demo: z.boolean(),
  /** A replayed dead letter is for the stage that set it aside. The others have had it. */
  onlyFor: z.string().optional(),
  events: eventsAsColumns,
});
export type EventBatch = z.infer<typeof eventBatchSchema>;

export const isFor = (stage: string, { onlyFor = stage }: EventBatch): boolean => onlyFor === stage;

/** Origins that no raw partition has. Each needs its own, or one's mark would hide another's records. */
export const ownPartitions = { ticks: -1, replayedMatches: -2, replayedEvents: -3 } as const;

export interface GroupMatches {
  ruleId: string;
  /** Matches made under one version of a rule's logic mean nothing under another. */
  logicRevision: number;
  group: (string | null)[];
  /** An index into the batch's `events`, one bit for each step that it satisfies, and what the rule measures. */
  hits: [event: number, steps: number, values?: (string | number | null)[]][];
}

const matchBatchSchema = z.object({
  origin: originSchema,
  demo: z.boolean(),
  /** Those that are hits, each cut down to the size of evidence. */
  events: eventsAsColumns,
  groups: listOf<GroupMatches>(),
  /** While some rule looks for an absence: the latest event time of each source in the batch. */
  clocks: listOf<[source: string, time: number]>().optional(),
  /** In a record of its own: every match of what was received up to this time lies before it. */
  matchedUpTo: z.number().optional(),
});
export type MatchBatch = z.infer<typeof matchBatchSchema>;

const announcementSchema = z.object({
  /** Unique to this announcement, which may be delivered more than once. */
  announcement: z.string(),
  change: z.enum(['created', 'updated']),
  /** Records of earlier releases lack it. */
  announcedAt: z.number().optional(),
  /** A dead letter, which later announcements may have overtaken. */
  replayed: z.boolean().optional(),
});

const findingSchema = z.discriminatedUnion('kind', [
  announcementSchema.extend({
    kind: z.literal('alert'),
    alert: alertSummarySchema,
    /** Its rule's. Only the evaluator sends these three. */
    tags: z.array(z.string()).optional(),
    /** Who is in its group, and in the evidence that this change added. */
    mentions: z.array(mentionSchema).optional(),
    /** Where in a building it happened. */
    zones: z.array(z.string()).optional(),
  }),
  announcementSchema.extend({ kind: z.literal('anomaly'), anomaly: anomalySummarySchema }),
]);
export type Finding = z.infer<typeof findingSchema>;

const liveSampleSchema = z.object({ sampled: z.boolean(), events: listOf<SecurityEvent>() });
export type LiveSample = z.infer<typeof liveSampleSchema>;

/** What the access topic holds, once unsealed. */
export const accessEntrySchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('signing-key'),
    id: z.string(),
    publicKeyPem: z.string(),
    retiresAt: z.number().optional(),
  }),
  z.object({
    kind: z.literal('api-key'),
    id: z.string(),
    name: z.string(),
    tokenHash: z.string(),
    // Plain strings, so that a key with a newer release's scope still works on an older replica.
    scopes: z.array(z.string()),
    source: z.string().nullable(),
    revoked: z.boolean(),
    expiresAt: z.number().optional(),
  }),
  z.object({
    kind: z.literal('user'),
    id: z.string(),
    revision: z.number(),
    /** It overrides that of an older token. Null for an account that is deleted. */
    role: roleSchema.nullable(),
    /** Those whose access tokens may not have expired yet. Null, for too many, ends all older tokens. */
    endedSessions: z.array(z.string()).nullable(),
  }),
  z.object({
    kind: z.literal('ip-restrictions'),
    id: z.literal('all'),
    revision: z.number(),
    ranges: z.array(z.string()),
  }),
]);
export type AccessEntry = z.infer<typeof accessEntrySchema>;

const deadLetterSchema = z.object({
  topic: z.string(),
  partition: z.number(),
  offset: z.number(),
  stage: z.string(),
  reason: z.string(),
  failedAt: z.number(),
  /** The record's own bytes, in base64. */
  value: z.string(),
});

const days = 24;

export const topics = {
  rawLogs: { name: 'raw-logs.v1', schema: rawBatchSchema, partitioned: true, keep: 7 * days },
  events: { name: 'events.v1', schema: eventBatchSchema, partitioned: true, keep: 7 * days },
  matches: { name: 'rule-matches.v1', schema: matchBatchSchema, partitioned: true, keep: 7 * days },
  findings: { name: 'findings.v1', schema: findingSchema, partitioned: true, keep: 7 * days },
  incidents: {
    name: 'incidents.v1',
    schema: incidentChangeSchema,
    partitioned: false,
    keep: 7 * days,
  },
  liveEvents: { name: 'live-events.v1', schema: liveSampleSchema, partitioned: false, keep: 1 },
  access: {
    name: 'access.v1',
    schema: z.object({ sealed: z.string() }),
    partitioned: false,
    keep: 'latest',
  },
  indicators: {
    name: 'indicators.v1',
    schema: indicatorRecordSchema,
    partitioned: false,
    keep: 'latest',
    segmentBytes: 16 * 1024 * 1024,
  },
  directory: {
    name: 'directory.v1',
    schema: directoryChangeSchema,
    partitioned: false,
    keep: 'latest',
    segmentBytes: 16 * 1024 * 1024,
  },
  /** A copy of the buildings' events, which spares their service from reading all the others. */
  physicalEvents: {
    name: 'physical-events.v1',
    schema: eventBatchSchema,
    partitioned: false,
    keep: 7 * days,
  },
  auditEntries: {
    name: 'audit-entries.v1',
    /** An `AuditEntry`, sealed, so that being able to write to Kafka is not enough to forge one. */
    schema: z.object({ sealed: z.string() }),
    partitioned: false,
    keep: 30 * days,
  },
  auditHead: {
    name: 'audit-head.v1',
    /** The number and hash of the audit trail's last entry, sealed, and out of MongoDB's reach. */
    schema: z.object({ sealed: z.string() }),
    partitioned: false,
    keep: 'latest',
  },
  deadLetters: {
    name: 'dead-letters.v1',
    schema: deadLetterSchema,
    partitioned: false,
    keep: 30 * days,
  },
} as const satisfies Record<string, Topic>;
