import { describeProblems, topics, type Topic } from '@guardianx/contracts';
import { deriveKey } from '@guardianx/credentials';
import { z } from 'zod';
import type { Frame } from './backup-file';

const offsets = z.array(z.number().int().min(0)).min(1);

const manifestSchema = z.object({
  createdAt: z.iso.datetime(),
  /** Tells whether a secret is the installation's, and is of no use for anything else. */
  secretCheck: z.string(),
  /** Of each service's database. */
  layouts: z.record(z.string(), z.number()),
  /** For each topic and partition, the offset from which its records were copied. */
  starts: z.record(z.string(), offsets),
  /** For each stage and partition, the offset from which it had yet to read. */
  stages: z.record(z.string(), z.object({ topic: z.string(), done: offsets })),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const secretCheckOf = (secret: string): string =>
  deriveKey(secret, 'backup-check').toString('hex', 0, 8);

export const rawStartsOf = ({ starts }: Manifest): number[] => starts[topics.rawLogs.name] ?? [0];

export function topicNamed(name: string): Topic {
  const topic = Object.values<Topic>(topics).find((it) => it.name === name);
  if (!topic) throw new Error(`The backup is from a newer release: it has the topic ${name}.`);
  return topic;
}

/** Reads the whole file, and gives its manifest if all of it is sound. */
export async function checkBackup(frames: AsyncIterable<Frame>): Promise<Manifest> {
  let written = '{}';
  for await (const { kind, content } of frames)
    if (kind === 'manifest') written = Buffer.from(content).toString();
  const parsed = manifestSchema.safeParse(JSON.parse(written));
  if (parsed.success) return parsed.data;
  throw new Error(`The backup's manifest cannot be read: ${describeProblems(parsed.error)}`);
}
