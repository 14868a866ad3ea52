import { describeProblems, type Topic } from '@guardianx/contracts';
import { isAscii } from 'node:buffer';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { messageOf, UnusableRecordError } from '../errors';

/** As stored, so after compression. */
export const maxRecordBytes = 8 * 1024 * 1024;
const maxInflatedBytes = 256 * 1024 * 1024;
const compressFromBytes = 1024;
const chunkSize = 256 * 1024;

const compress = promisify(gzip);
const inflate = promisify(gunzip);

/**
 * A record is JSON, gzipped when it is large. Kafka's own compression would have the broker inflate
 * every batch again, and would let kafkajs inflate a whole fetch at once with no cap.
 */
export async function encodeRecord<T>(topic: Topic<T>, value: T): Promise<Buffer> {
  const json = Buffer.from(JSON.stringify(topic.schema.encode(value)));
  const bytes =
    json.length < compressFromBytes ? json : await compress(json, { level: 1, chunkSize });
  if (bytes.length > maxRecordBytes || json.length > maxInflatedBytes) {
    throw new UnusableRecordError(`A record of ${json.length} bytes is too large for Kafka`);
  }
  return bytes;
}

export async function decodeRecord<T>(
  topic: Topic<T>,
  bytes: Buffer,
): Promise<{ value: T; size: number }> {
  try {
    const isGzip = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const json = isGzip
      ? await inflate(bytes, { maxOutputLength: maxInflatedBytes, chunkSize })
      : bytes;
    const parsed = topic.schema.safeParse(
      JSON.parse(json.toString(isAscii(json) ? 'latin1' : 'utf8')),
    );
    if (!parsed.success) throw new Error(describeProblems(parsed.error));
    return { value: parsed.data, size: json.length };
  } catch (error) {
    throw new UnusableRecordError(`Not a record of ${topic.name}: ${messageOf(error)}`);
  }
}
