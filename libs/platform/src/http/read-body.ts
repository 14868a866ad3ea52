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
import pLimit from 'p-limit';
import type { BodyShare } from './body-budget';
import { measureJson } from './json-shape';

const inflate = promisify(gunzip);
/** What a body inflates to is not known beforehand, so only a few may be finding out. */
const inTurn = pLimit(4);

/** Many clients read no answer until they have sent everything, so a modest excess is let by. */
const discardBytes = 64 * 1024 * 1024;

const tooLarge = (limit: number, when = '') =>
  new PayloadTooLargeException(`The request body is larger than ${limit / 1024 / 1024} MiB${when}`);

export interface IncomingBody {
  raw: IncomingMessage;
  /** Where the route's bodies are held to a budget. */
  bodyShare?: BodyShare;
}

export async function readBody(
  { raw: request, bodyShare }: IncomingBody,
  limit: number,
): Promise<Buffer> {
  const readable = Math.max(limit, discardBytes);
  if (Number(request.headers['content-length']) > readable) throw tooLarge(limit);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of request.iterator({
      destroyOnReturn: false,
    }) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > readable) break;
      if (size <= limit && bodyShare?.take(chunk.length) !== false) chunks.push(chunk);
      else chunks.length = 0;
    }
  } catch {
    throw new BadRequestException('The request ended before its body did');
  }
  if (size > limit) throw tooLarge(limit);
  bodyShare?.assertGranted();
  return Buffer.concat(chunks);
}

async function decompress(body: Buffer, encoding: string, limit: number): Promise<Buffer> {
  if (encoding !== 'gzip' && encoding !== 'x-gzip') {
    throw new UnsupportedMediaTypeException('The only Content-Encoding that is supported is gzip');
  }
  try {
    return await inTurn(() => inflate(body, { maxOutputLength: limit, chunkSize: 256 * 1024 }));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') {
      throw tooLarge(limit, ' after decompression');
    }
    throw new BadRequestException(`The request body is not valid gzip: ${messageOf(error)}`);
  }
}

/** `limit` holds before and after decompression. */
export async function readBytes(request: IncomingBody, limit: number): Promise<Buffer> {
  const encoding = request.raw.headers['content-encoding']?.toLowerCase() ?? 'identity';
  const body = await readBody(request, limit);
  if (encoding === 'identity') return body;
  const inflated = await decompress(body, encoding, limit);
  request.bodyShare?.take(inflated.length);
  request.bodyShare?.assertGranted();
  return inflated;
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
export async function readJson(request: IncomingBody, limit: number): Promise<unknown> {
  const bytes = await readBytes(request, limit);
  if (bytes.length === 0) return undefined;
  checkJsonShape(bytes);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch (error) {
    throw new BadRequestException(`The request body is not JSON in UTF-8: ${messageOf(error)}`);
  }
}
