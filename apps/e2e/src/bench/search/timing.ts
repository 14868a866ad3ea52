import type { Reply, RouteInput, RouteSpec } from '@guardianx/contracts';
import type { Client } from '@guardianx/testing';

export async function timed<T>(call: () => Promise<T>): Promise<{ ms: number; answer: T }> {
  const began = performance.now();
  const answer = await call();
  return { ms: performance.now() - began, answer };
}

export const verdict = (isMet: boolean): string => (isMet ? 'met' : 'MISSED');

/** A whole answer. Unlike `Client.call`, it spends no time on checking it against the contract. */
export async function ask<R extends RouteSpec>(
  client: Client,
  route: R,
  query: RouteInput<R>['query'],
): Promise<Reply<R>> {
  const response = await client.request(route, { query });
  const answer = (await response.json()) as { progress?: { state: string } };
  if (response.ok && answer.progress?.state !== 'timed-out') return answer as Reply<R>;
  throw new Error(
    `${route.path} answered ${response.status}: ${JSON.stringify(answer).slice(0, 300)}`,
  );
}
