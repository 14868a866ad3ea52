import type { RuleDefinition } from '@guardianx/contracts';
import { runTests, type TestContext } from '@guardianx/detection';
import { readBundle } from '../attack/read-bundle';
import { readOne } from './read-drafts';
import { readText, readUpload } from './read-upload';
import { Refusal } from './refusal';
import { writeExport } from './write-export';

const tasks = {
  readUpload,
  readText,
  readOne,
  writeExport,
  readBundle,
  runTests: ({ rules, ...context }: TestContext & { rules: RuleDefinition[] }) =>
    runTests(rules, context),
};
export type Tasks = typeof tasks;

/** An error loses its class on the way out of a thread, so a refusal travels as a value. */
export type Outcome<T> = { result: T } | { refusal: string; status: number };

export default async function run(job: {
  task: keyof Tasks;
  input: never;
}): Promise<Outcome<unknown>> {
  try {
    return { result: await tasks[job.task](job.input) };
  } catch (error) {
    if (error instanceof Refusal) return { refusal: error.message, status: error.status };
    throw error;
  }
}
