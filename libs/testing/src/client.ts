import { routeUrl, type Reply, type RouteInput, type RouteSpec } from '@guardianx/contracts';

export type CallInput<R extends RouteSpec> = RouteInput<R> & {
  headers?: Record<string, string>;
  /** The body of a route that reads it itself. */
  bytes?: string | Blob;
};

export const behindProxy = { GUARDIANX_TRUSTED_PROXIES: '127.0.0.1' };

let addressCount = 0;
/** One that has used up no limit. */
export const newAddress = (): string => `2001:db8:${(++addressCount).toString(16)}::1`;

/** Calls the API as one caller, or as nobody. */
export class Client {
  constructor(
    readonly url: string,
    private readonly bearer: () => Promise<string | undefined> = () => Promise.resolve(undefined),
    private readonly headers: Record<string, string> = {},
  ) {}

  /** The same caller at another address, for an instance that is `behindProxy`. */
  from(address: string = newAddress()): Client {
    return new Client(this.url, this.bearer, { 'x-forwarded-for': address });
  }

  /** The raw answer, whatever its status. */
  async request<R extends RouteSpec>(route: R, input: CallInput<R> = {}): Promise<Response> {
    const token = await this.bearer();
    return fetch(this.url + routeUrl(route, input), {
      method: route.method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(input.body !== undefined && { 'content-type': 'application/json' }),
        ...this.headers,
        ...input.headers,
      },
      body: input.bytes ?? JSON.stringify(input.body),
    });
  }

  /** The status and the message of a failure. */
  async failure<R extends RouteSpec>(
    route: R,
    input: CallInput<R> = {},
  ): Promise<[number, string?]> {
    const response = await this.request(route, input);
    return [response.status, ((await response.json()) as { message?: string }).message];
  }

  /** The body of a success. Throws on any other status, and on a body that breaks the contract. */
  async call<R extends RouteSpec>(route: R, input: CallInput<R> = {}): Promise<Reply<R>> {
    const response = await this.request(route, input);
    const text = await response.text();
    if (response.status !== (route.status ?? 200)) {
      throw new Error(`${route.method} ${route.path} answered ${response.status}: ${text}`);
    }
    const isJson = response.headers.get('content-type')?.includes('json');
    const body: unknown = isJson ? JSON.parse(text) : text;
    route.response.parse(body);
    // As it was sent: parsing would hide a field that should not be there.
    return body as Reply<R>;
  }
}
