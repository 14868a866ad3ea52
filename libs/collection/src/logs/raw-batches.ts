import type { RawBatch } from '@guardianx/contracts';
import { createHash, randomBytes } from 'node:crypto';
import type { Log } from './check-logs';

/** What all logs of one submission have in common. */
export type Envelope = Omit<RawBatch, 'id' | 'logs' | 'objects' | 'senders' | 'wrappers'>;

const batchLogs = 1000;
const batchLength = 512 * 1024;

export const lengthOf = ({ text, wrapper }: Log): number =>
  text.length + (wrapper ? JSON.stringify(wrapper).length : 0);

function* chunks(logs: Log[]): Generator<Log[]> {
  let chunk: Log[] = [];
  let length = 0;
  for (const log of logs) {
    if (chunk[0] && chunk[0].header !== log.header) {
      yield chunk;
      [chunk, length] = [[], 0];
    }
    chunk.push(log);
    length += lengthOf(log);
    if (chunk.length === batchLogs || length >= batchLength) {
      yield chunk;
      [chunk, length] = [[], 0];
    }
  }
  if (chunk.length > 0) yield chunk;
}

const batchIdOf = (identity: string | undefined) =>
  (identity === undefined
    ? randomBytes(12)
    : createHash('sha256').update(identity).digest()
  ).toString('hex', 0, 12);

/** The same logs are always cut at the same places, so a repeat has the same identities and ids. */
export function toRawBatches(envelope: Envelope, logs: Log[]): RawBatch[] {
  return [...chunks(logs)].map((chunk, part) => {
    const identity = envelope.identity === undefined ? undefined : `${envelope.identity}/${part}`;
    return {
      ...envelope,
      id: batchIdOf(identity),
      identity,
      header: chunk[0]?.header ?? envelope.header,
      logs: chunk.map(({ text }) => text),
      objects: chunk.flatMap(({ isObject }, index) => (isObject ? index : [])),
      senders: chunk[0]?.sender === undefined ? undefined : chunk.map(({ sender = '' }) => sender),
      wrappers: chunk.some(({ wrapper }) => wrapper)
        ? chunk.map(({ wrapper = {} }) => wrapper)
        : undefined,
    };
  });
}

export const eventIdOf = (batch: Pick<RawBatch, 'id'>, index: number): string =>
  `${batch.id}-${index}`;
