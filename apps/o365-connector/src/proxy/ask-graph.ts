import { problemOf } from '@guardianx/collection';
import { graphProxyTimeoutMs, office365Messages, type ProblemKind } from '@guardianx/contracts';
import { HttpException } from '@nestjs/common';

const failure = (status: number, error: ProblemKind, message: string) =>
  new HttpException({ message, details: { value: [], error } }, status);

/** Gives calls to Graph their deadline, and words their failure for the caller. */
export async function askGraph<T>(
  accessToken: string,
  ask: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const signal = AbortSignal.timeout(graphProxyTimeoutMs);
  try {
    return await ask(signal);
  } catch (error) {
    if (signal.aborted) throw failure(504, 'network', office365Messages.timedOut);
    const { kind, message } = problemOf(error);
    const reason = message.replaceAll(accessToken, '…');
    // Never Graph's own 401, which would say that the caller's session here has ended.
    const status = kind === 'validation' ? 400 : 502;
    throw failure(status, kind, `${office365Messages.fetchFailed}: ${reason}`);
  }
}
