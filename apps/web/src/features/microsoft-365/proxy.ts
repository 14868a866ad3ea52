import {
  describeNonJson,
  graphProxyTimeoutMs,
  office365Messages,
  routes,
  type GraphProxyAction,
  type GraphProxyParams,
  type GraphProxyReply,
} from '@guardianx/contracts';
import { openCall } from '../../api/call';
import { hasStatus } from '../../api/http';

const unreachable =
  'Connection to backend services failed. Please ensure your network connection is stable and try again.';

/** A success whose body is not JSON, as from a proxy in between. */
export class UnreadableAnswer extends Error {}

async function read(response: Response): Promise<unknown> {
  const text = await response.text();
  try {
    return JSON.parse(text);
  } catch {
    const type = response.headers.get('content-type');
    throw new UnreadableAnswer(describeNonJson(type, response.status, text));
  }
}

export async function callProxy<A extends GraphProxyAction>(
  action: A,
  params: Partial<GraphProxyParams<A>>,
): Promise<GraphProxyReply<A>> {
  const signal = AbortSignal.timeout(graphProxyTimeoutMs);
  try {
    const response = await openCall(
      routes.graphProxy,
      { body: { action, params } as never },
      signal,
    );
    return (await read(response)) as GraphProxyReply<A>;
  } catch (cause) {
    if (signal.aborted && 'accessToken' in params)
      throw new Error(office365Messages.timedOut, { cause });
    throw signal.aborted || hasStatus(cause, 0) ? new Error(unreachable, { cause }) : cause;
  }
}
