import type { IncomingMessage } from 'node:http';
import { PassThrough, type Transform } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { failureOf, OutboundError } from './outbound-error';

/** An answer whose body is yet to be read. */
export class OutboundAnswer {
  private readonly body: Transform;
  private failure: unknown;

  constructor(
    /** After redirects. */
    readonly url: URL,
    readonly response: IncomingMessage,
  ) {
    // A `.gz` file is served with gzip as its type, and no encoding.
    const isZipped = ['content-encoding', 'content-type'].some((name) =>
      /gzip/i.test(this.header(name) ?? ''),
    );
    this.body = isZipped ? createGunzip() : new PassThrough();
    response.pipe(this.body).on('error', (error) => this.fail(error));
    response.on('error', (error) => this.fail(error));
  }

  get status(): number {
    return this.response.statusCode ?? 0;
  }

  header(name: string): string | undefined {
    return this.response.headers[name]?.toString();
  }

  /** A failed stream forgets what it holds, so the body just ends, and the failure follows it. */
  fail(error: unknown): void {
    this.failure ??= error;
    this.response.unpipe(this.body);
    this.body.end();
  }

  /** The decompressed body, as it comes. */
  async *chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield* this.body as AsyncIterable<Buffer>;
    } catch (error) {
      this.failure ??= error;
    } finally {
      this.discard();
    }
    if (this.failure) throw failureOf(this.url, this.failure);
  }

  async bytes(limit: number): Promise<Buffer> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of this.chunks()) {
      size += chunk.length;
      if (size > limit) {
        throw new OutboundError(
          `${this.url.host} sent more than ${limit / 1024 / 1024} MiB at once`,
        );
      }
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  discard(): void {
    this.response.destroy();
  }
}
