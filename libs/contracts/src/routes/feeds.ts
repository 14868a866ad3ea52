import { z } from 'zod';
import { severitySchema } from '../event';
import { indicatorSeveritySchema, listedIndicatorSchema } from '../intel';
import { limits } from '../limits';
import { requiredText } from '../validation';
import { instantSchema, pageQuery, pageReply, successSchema, type RouteSpec } from './route';

const time = z.iso.datetime();
const texts = z.array(z.string());
const searchText = z.string().max(200).optional();

export const alienVaultNotConfigured = 'AlienVault is not configured';

const pulseSchema = z.object({
  id: z.string().describe("OTX's own"),
  feedId: z.string(),
  name: z.string(),
  description: z.string(),
  created: time,
  modified: time,
  tags: texts,
  author_name: z.string().optional(),
  targeted_countries: texts,
  tlp: z.string().optional(),
  threat_level: z.string().optional(),
  severity: severitySchema,
  adversary: z.string().optional(),
  malware_families: texts,
  attack_ids: texts,
  industries: texts,
  references: texts.describe('As its author wrote them, so not always URLs'),
  indicatorCount: z.number(),
});
export type Pulse = z.infer<typeof pulseSchema>;

const pulseIndicatorSchema = z.object({
  id: z.string(),
  indicator: z.string(),
  type: z.string().describe("OTX's name for it"),
  created: time.optional(),
  title: z.string(),
  description: z.string(),
  is_active: z.boolean(),
  expiration: time.optional(),
  matchable: z.boolean().describe('Events can hold such a value. They cannot hold a YARA rule'),
});
export type PulseIndicator = z.infer<typeof pulseIndicatorSchema>;

export const alarmStatuses = ['open', 'in_review', 'closed'] as const;

const alarmSchema = z.object({
  alarm_id: z.string(),
  feedId: z.string(),
  alarm_title: z.string(),
  alarm_category: z.string().optional(),
  description: z.string().optional(),
  create_time: time,
  update_time: time.describe('Where the service does not say: when the change was noticed'),
  status: z.string().describe(alarmStatuses.join(', ')),
  priority: z.string().optional(),
  risk_level: z.string().optional(),
  severity: severitySchema,
  source_ip: z.string().optional(),
  source_name: z.string().optional(),
  source_user: z.string().optional(),
  destination_ip: z.string().optional(),
  destination_name: z.string().optional(),
  destination_user: z.string().optional(),
  attack_id: z.string().optional(),
});
export type Alarm = z.infer<typeof alarmSchema>;

export const indicatorListSettings = z.object({
  name: requiredText('Name is required', 200),
  severity: indicatorSeveritySchema.default('medium'),
  expiresAt: instantSchema.optional().describe('A date stands for its start, in UTC'),
});

const indicatorListSchema = z.object({
  id: z.string(),
  name: z.string(),
  severity: indicatorSeveritySchema,
  expiresAt: time.nullable(),
  indicatorCount: z.number(),
  complete: z.boolean().describe('False while it is being changed, or if that was cut short'),
  updatedAt: time,
  updatedBy: z.string(),
});
export type IndicatorList = z.infer<typeof indicatorListSchema>;

const listReadingSchema = z.object({
  indicatorCount: z.number(),
  byType: z.record(z.string(), z.number()),
  duplicates: z.number(),
  columns: texts.describe('Of a table with a header: those that indicators were taken from'),
  sample: z.array(z.object({ line: z.number(), type: z.string(), value: z.string() })),
  errorCount: z.number(),
  errors: z.array(z.object({ line: z.number(), reason: z.string() })).describe('The first 100'),
});
export type ListReading = z.infer<typeof listReadingSchema>;

const reading = { method: 'GET', upstream: 'threat-feed', access: 'intel:read' } as const;
const writing = { upstream: 'threat-feed', access: 'intel:write' } as const;
const uploading = {
  ...writing,
  rawBody: ['text/plain', 'text/csv', 'application/octet-stream'],
  bodyBytes: limits.indicatorListBytes,
  patienceSeconds: 600,
} as const;
const savingList = {
  ...uploading,
  query: indicatorListSettings,
  response: z.object({ ...indicatorListSchema.shape, reading: listReadingSchema }),
};

/** What the threat feeds have brought, and the lists that people upload. */
export const feedRoutes = {
  pollAlienVault: {
    method: 'POST',
    path: '/api/threat-feeds/poll',
    upstream: 'threat-feed',
    access: 'sources:write',
    summary: 'Have every active OTX and USM Anywhere feed collect now. 409 if there is none',
    status: 202,
    response: successSchema,
  },
  countFeedIndicators: {
    ...reading,
    path: '/api/threat-feeds/counts',
    summary: 'Count the reports and the indicators, in any state, of each feed and list',
    response: z.object({
      feeds: z.array(z.object({ id: z.string(), reports: z.number(), indicators: z.number() })),
    }),
  },
  listReports: {
    ...reading,
    path: '/api/threat-feeds/:feedId/reports',
    summary: "List a feed's pulses, STIX indicators or MISP events, the largest first",
    query: z.object({ ...pageQuery, q: searchText.describe('In the name or the id') }),
    response: z.object({
      reports: z.array(z.object({ id: z.string(), name: z.string(), indicators: z.number() })),
      ...pageReply,
    }),
  },
  listReportIndicators: {
    ...reading,
    path: '/api/threat-feeds/:feedId/reports/:id/indicators',
    summary: "List a report's indicators as they are matched. For a list, give its id twice",
    query: z.object(pageQuery),
    response: z.object({ indicators: z.array(listedIndicatorSchema), ...pageReply }),
  },
  listPulses: {
    ...reading,
    path: '/api/threat-feeds/pulses',
    summary: 'List OTX pulses, the latest change first',
    query: z.object({
      ...pageQuery,
      q: searchText.describe('In the name, description, tags, author, adversary or malware'),
      severity: severitySchema.optional(),
      feedId: z.string().optional(),
    }),
    response: z.object({ pulses: z.array(pulseSchema), ...pageReply }),
  },
  getPulse: {
    ...reading,
    path: '/api/threat-feeds/:feedId/pulses/:id',
    summary: 'Get a pulse',
    response: pulseSchema,
  },
  listPulseIndicators: {
    ...reading,
    path: '/api/threat-feeds/:feedId/pulses/:id/indicators',
    summary: "List a pulse's indicators, retired ones too",
    query: z.object({ ...pageQuery, q: searchText.describe('In the value, type or title') }),
    response: z.object({ indicators: z.array(pulseIndicatorSchema), ...pageReply }),
  },
  listAlarms: {
    ...reading,
    path: '/api/threat-feeds/alarms',
    summary: 'List USM Anywhere alarms, newest first',
    query: z.object({
      ...pageQuery,
      q: searchText.describe('In the title, category, description, source or destination'),
      severity: severitySchema.optional(),
      status: z.string().max(200).optional(),
      feedId: z.string().optional(),
    }),
    response: z.object({ alarms: z.array(alarmSchema), ...pageReply }),
  },
  getAlarm: {
    ...reading,
    path: '/api/threat-feeds/:feedId/alarms/:id',
    summary: 'Get an alarm',
    response: alarmSchema,
  },
  listIndicatorLists: {
    ...reading,
    path: '/api/indicator-lists',
    summary: 'List the uploaded lists of indicators, by name',
    query: z.object(pageQuery),
    response: z.object({ lists: z.array(indicatorListSchema), ...pageReply }),
  },
  previewIndicatorList: {
    ...uploading,
    method: 'POST',
    path: '/api/indicator-lists/preview',
    summary: 'Read a list of indicators, as text or CSV, and store nothing',
    response: listReadingSchema,
  },
  createIndicatorList: {
    ...savingList,
    method: 'POST',
    path: '/api/indicator-lists',
    summary: 'Add a list of indicators. Lines that cannot be read are named, and left out',
    status: 201,
  },
  replaceIndicatorList: {
    ...savingList,
    method: 'PUT',
    path: '/api/indicator-lists/:id',
    summary: "Replace a list's indicators and its settings",
  },
  deleteIndicatorList: {
    ...writing,
    method: 'DELETE',
    path: '/api/indicator-lists/:id',
    summary: 'Delete a list with its indicators',
    patienceSeconds: 600,
    response: successSchema,
  },
} as const satisfies Record<string, RouteSpec>;
