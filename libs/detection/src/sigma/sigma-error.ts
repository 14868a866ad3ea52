import { describeProblems } from '@guardianx/contracts';
import type { ZodError } from 'zod';

/** The keys and indexes that lead to a part of a document. */
export type Path = (string | number)[];

/** Why a Sigma document cannot run, and where: by its path, or by its line, counting from 1. */
export class SigmaError extends Error {
  constructor(
    reason: string,
    readonly place: Path | number = [],
  ) {
    super(reason);
  }
}

/** Gives a place to whatever `work` throws without one. */
export function at<Result>(path: Path, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof SigmaError || !(error instanceof Error)) throw error;
    throw new SigmaError(`${path.slice(1).join('.').slice(0, 200)}: ${error.message}`, path);
  }
}

/** A user's text inside a reason. */
export const quoted = (text: string): string =>
  `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;

/** It lies at the first thing that a schema complains of. */
export function schemaError(error: ZodError): SigmaError {
  const [first] = error.issues;
  const unknownKey = first?.code === 'unrecognized_keys' ? first.keys.slice(0, 1) : [];
  return new SigmaError(describeProblems(error), [...(first?.path ?? []), ...unknownKey] as Path);
}
