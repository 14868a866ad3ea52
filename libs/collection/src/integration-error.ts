import { describeProblems, messageOf, type Problem, type ProblemKind } from '@guardianx/contracts';
import { KafkaUnavailableError } from '@guardianx/messaging';
import { OutboundError } from '@guardianx/platform';
import { MongoError } from 'mongodb';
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

export function kindOfError(error: unknown): ProblemKind {
  if (error instanceof IntegrationError) return error.kind;
  if (error instanceof OutboundError) return kindOfStatus(error.answer.status ?? 502);
  // What is left is a server of ours that is away, or an answer that could not be used.
  const isOurs = error instanceof KafkaUnavailableError || error instanceof MongoError;
  return isOurs ? 'network' : 'validation';
}

const longestMessage = 1000;

export function problemOf(error: unknown): Problem {
  const at = new Date().toISOString();
  if (error instanceof ZodError) {
    const message = `The answer is not of the expected shape: ${describeProblems(error)}`;
    return { kind: 'validation', message, at };
  }
  return { kind: kindOfError(error), message: messageOf(error).slice(0, longestMessage), at };
}
