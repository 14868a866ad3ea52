import { z } from 'zod';
import { limits } from '../limits';
import { ruleSchema } from '../rule';
import { ruleProblemSchema, testResultSchema } from '../rule-notes';
import { pageQuery, pageReply, repeated, type RouteSpec } from './route';

const reading = { method: 'GET', upstream: 'correlation', access: 'rules:read' } as const;
const writing = { upstream: 'correlation', access: 'rules:write' } as const;

const text = z.string().max(limits.ruleFileBytes);
/** Escaped as JSON, a file is longer than on disk. */
const bodyBytes = 2 * limits.ruleFileBytes;

const problemInFile = ruleProblemSchema.extend({ file: z.string() });

/** Rules as text: files, the editor, and earlier versions. */
export const ruleFileRoutes = {
  importRules: {
    ...writing,
    method: 'POST',
    path: '/api/rule-imports',
    summary: 'Import one YAML or JSON file, or a zip or tar.gz archive of them',
    query: z.object({
      fileName: z.string().max(500).optional().describe('For the problems of a single file'),
      mode: z.enum(['active', 'silent', 'inactive']).default('active').describe('Of new rules'),
      existing: z
        .enum(['update', 'keep'])
        .default('update')
        .describe('What becomes of a rule whose id is there already. An update is a new version'),
    }),
    rawBody: [
      'application/octet-stream',
      'application/yaml',
      'application/zip',
      'application/gzip',
    ],
    bodyBytes: limits.ruleArchiveBytes,
    patienceSeconds: limits.ruleImportSeconds + 90,
    response: z.object({
      created: z.number(),
      updated: z.number(),
      unchanged: z.number(),
      ids: z.array(z.string()).describe('Of all those'),
      refused: z.array(problemInFile),
      blocked: z.array(problemInFile).describe('Stored, and waiting for a list or another rule'),
      skipped: z
        .array(z.string())
        .describe("The files beside the live rules in SigmaHQ's repository"),
    }),
  },
  exportRules: {
    ...reading,
    path: '/api/rule-exports',
    summary: 'Download rules, as a zip archive or one YAML file, in a form that can be imported',
    query: z.object({
      id: repeated(z.string(), 100).optional().describe('The default is every rule'),
      format: z.enum(['zip', 'yaml']).default('zip'),
    }),
    response: z.string(),
    responseTypes: ['application/zip', 'application/yaml'],
  },
  checkRules: {
    ...reading,
    method: 'POST',
    path: '/api/rule-checks',
    summary: 'Read a file of rules and run its tests. Nothing is saved',
    body: z.strictObject({ text }),
    bodyBytes,
    response: z.object({
      rules: z.array(z.object({ id: z.string(), name: z.string(), exists: z.boolean() })),
      problems: z.array(ruleProblemSchema),
      blocked: z
        .array(ruleProblemSchema)
        .describe('Can be saved, and would wait for a list or a rule'),
      tests: z.array(testResultSchema),
    }),
  },
  getRuleText: {
    ...reading,
    path: '/api/rules/:id/text',
    summary: 'A rule as YAML',
    response: z.object({ text }),
  },
  replaceRuleText: {
    ...writing,
    method: 'PUT',
    path: '/api/rules/:id/text',
    summary: 'Replace a rule with one in YAML',
    body: z.strictObject({
      text,
      version: z.int().optional().describe('The one that was edited. 409 if there is a newer one'),
    }),
    bodyBytes,
    response: ruleSchema,
  },
  listRuleVersions: {
    ...reading,
    path: '/api/rules/:id/versions',
    summary: "List a rule's versions, newest first",
    query: z.object(pageQuery),
    response: z.object({
      versions: z.array(
        z.object({
          version: z.number(),
          savedAt: z.iso.datetime(),
          savedBy: z.string().nullable(),
          text,
        }),
      ),
      ...pageReply,
    }),
  },
  rollBackRule: {
    ...writing,
    method: 'POST',
    path: '/api/rules/:id/rollback',
    summary: 'Save an earlier version as the newest',
    body: z.strictObject({ version: z.int().min(1) }),
    response: ruleSchema,
  },
} as const satisfies Record<string, RouteSpec>;
