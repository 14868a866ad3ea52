import { createHmac, randomInt } from 'node:crypto';

// A request is answered only once Kafka has it, so every id that was issued is acknowledged. An id
// carries its own proof of issue, and any replica can check it with nothing stored.

const proofs = 2 ** 20;

function proofOf(key: Buffer, channel: string, serial: number): number {
  return createHmac('sha256', key).update(`${serial}/${channel}`).digest().readUInt32BE() % proofs;
}

export function issueAckId(key: Buffer, channel: string): number {
  const serial = randomInt(2 ** 32);
  return serial * proofs + proofOf(key, channel, serial);
}

export const wasIssued = (key: Buffer, channel: string, id: number): boolean =>
  id % proofs === proofOf(key, channel, Math.floor(id / proofs));
