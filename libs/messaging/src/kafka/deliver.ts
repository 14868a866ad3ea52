import type { LoggerService } from '@nestjs/common';
import { isPermanent, messageOf } from '../errors';
import type { Delivery, Handler, Subscription } from '../subscription';
import { backoffMs, pause } from '../waiting';
import { decodeRecord } from './codec';

export interface Fetched {
  offset: number;
  bytes: Buffer;
}

export interface DeliveryContext<T> extends Omit<Delivery<T>, 'records'> {
  subscription: Subscription<T>;
  handler: Handler<T>;
  logger: LoggerService;
  /** Aborts when the process is stopping or the partition may have moved. */
  signal: AbortSignal;
  deadLetter: (record: Fetched, reason: string) => Promise<void>;
  /** Says that everything up to and including this offset is dealt with. */
  resolve: (offset: number) => void;
}

/** Small, so that its events are garbage before the collector has to move them. */
const defaultDeliveryBytes = 1024 * 1024;

type Decoded<T> = Fetched & { value: T };

/** A large delivery may be the very reason for a fault, as with a transaction that cannot fit. */
const attemptsBeforeHalving = 3;

/** Repeats `work` through passing faults, and says if it got done. A permanent fault or an abort is thrown. */
async function persist<T>(
  { signal, logger, subscription }: DeliveryContext<T>,
  work: () => Promise<void> | void,
  attempts = Infinity,
): Promise<boolean> {
  for (let failures = 0; failures < attempts; failures++) {
    signal.throwIfAborted();
    try {
      await work();
      return true;
    } catch (error) {
      if (isPermanent(error)) throw error;
      if (failures % 20 === 0)
        logger.warn(`${subscription.stage} will try again: ${messageOf(error)}`);
      await pause(backoffMs(failures), signal);
    }
  }
  return false;
}

async function setAside<T>(context: DeliveryContext<T>, record: Fetched, error: unknown) {
  await persist(context, () => context.deadLetter(record, messageOf(error)));
  context.resolve(record.offset);
}

async function handle<T>(context: DeliveryContext<T>, records: Decoded<T>[]): Promise<void> {
  const last = records.at(-1);
  if (!last) return;
  const { partition, assigned, handler } = context;
  const attempts = records.length === 1 ? Infinity : attemptsBeforeHalving;
  try {
    if (await persist(context, () => handler({ partition, assigned, records }), attempts)) {
      context.resolve(last.offset);
      return;
    }
  } catch (error) {
    if (!isPermanent(error)) throw error;
    if (records.length === 1) return setAside(context, last, error);
  }
  const half = Math.ceil(records.length / 2);
  await handle(context, records.slice(0, half));
  await handle(context, records.slice(half));
}

/** Decodes one partition's fetch and sees each record handled or set aside, in order. Gives the last. */
export async function deliver<T>(
  context: DeliveryContext<T>,
  fetched: Fetched[],
): Promise<T | undefined> {
  const { topic, deliveryBytes = defaultDeliveryBytes } = context.subscription;
  const decoded: Decoded<T>[] = [];
  let bytes = 0;
  let last: T | undefined;
  const handleDecoded = () => {
    bytes = 0;
    return handle(context, decoded.splice(0));
  };

  for (const record of fetched) {
    try {
      const { value, size } = await decodeRecord(topic, record.bytes);
      decoded.push({ ...record, value });
      bytes += size;
      last = value;
    } catch (error) {
      await handleDecoded();
      await setAside(context, record, error);
    }
    if (bytes >= deliveryBytes) await handleDecoded();
  }
  await handleDecoded();
  return last;
}
