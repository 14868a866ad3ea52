import { describeProblems, messageOf, type Problem, type ProblemKind } from '@guardianx/contracts';
import { OutboundError } from '@guardianx/platform';
import { ZodError } from 'zod';

/** A failure to collect. Its message is for an administrator, and holds no secret. */
export class IntegrationError extends OutboundError {
  constructor(
    readonly kind: ProblemKind,
    message: string,
    answer: OutboundError['answer'] = {},
  ) {
    super(message, answer);
  }
}

export function kindOfStatus(status: number): ProblemKind {
  if (status === 401 || status === 403) return 'authentication';
  return status < 500 && status !== 408 && status !== 429 ? 'validation' : 'network';
}

const longestMessage = 1000;

export function problemOf(error: unknown): Problem {
  const at = new Date().toISOString();
  if (error instanceof ZodError) {
    const message = `The answer is not of the expected shape: ${describeProblems(error)}`;
    return { kind: 'validation', message, at };
  }
  const kind = error instanceof IntegrationError ? error.kind : 'network';
  return { kind, message: messageOf(error).slice(0, longestMessage), at };
}
