import { hashText } from '../hash-text';

/** Stored keys and the records of a topic depend on this number, so it must never change. */
export const shardCount = 4096;

export const shardOf = (value: string): number => hashText(value) % shardCount;
