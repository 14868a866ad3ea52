import { limits } from '@guardianx/contracts';
import { messageOf } from '@guardianx/messaging';
import {
  BadRequestException,
  PayloadTooLargeException,
  UnsupportedMediaTypeException,
} from '@nestjs/common';
import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { measureJson } from './json-shape';

const inflate = promisify(gunzip);

/** Many clients read no answer until they have sent everything, so a modest excess is let by. */
const discardBytes = 64 * 1024 * 1024;

const tooLarge = (limit: number, when = '') =>
  new PayloadTooLargeException(`The request body is larger than ${limit / 1024 / 1024} MiB${when}`);

export async function readBody(request: IncomingMessage, limit: number): Promise<Buffer> {
  const readable = Math.max(limit, discardBytes);
  if (Number(request.headers['content-length']) > readable) throw tooLarge(limit);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of request.iterator({
      destroyOnReturn: false,
    }) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size <= limit) chunks.push(chunk);
      else if (size > readable) break;
    }
  } catch {
    throw new BadRequestException('The request ended before its body did');
  }
  if (size > limit) throw tooLarge(limit);
  return Buffer.concat(chunks);
}

async function decompress(body: Buffer, encoding: string, limit: number): Promise<Buffer> {
  if (encoding === 'identity') return body;
  if (encoding !== 'gzip' && encoding !== 'x-gzip') {
    throw new UnsupportedMediaTypeException('The only Content-Encoding that is supported is gzip');
  }
  try {
    return await inflate(body, { maxOutputLength: limit, chunkSize: 256 * 1024 });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') {
      throw tooLarge(limit, ' after decompression');
    }
    throw new BadRequestException(`The request body is not valid gzip: ${messageOf(error)}`);
  }
}

/** `limit` holds before and after decompression. */
export async function readBytes(request: IncomingMessage, limit: number): Promise<Buffer> {
  const encoding = request.headers['content-encoding']?.toLowerCase() ?? 'identity';
  return decompress(await readBody(request, limit), encoding, limit);
}

/** Refuses JSON that would take far more to parse than its size suggests. */
export function checkJsonShape(bytes: Buffer, what = 'The request body'): void {
  const { containers, depth } = measureJson(bytes);
  if (depth > limits.bodyNesting)
    throw new BadRequestException(`${what} is nested deeper than ${limits.bodyNesting} levels`);
  if (containers > limits.bodyContainers)
    throw new PayloadTooLargeException(
      `${what} has over ${limits.bodyContainers} objects and arrays`,
    );
}

/** Gives undefined for an empty body. */
export async function readJson(request: IncomingMessage, limit: number): Promise<unknown> {
  const bytes = await readBytes(request, limit);
  if (bytes.length === 0) return undefined;
  checkJsonShape(bytes);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new BadRequestException(`The request body is not JSON in UTF-8: ${messageOf(error)}`);
  }
}
