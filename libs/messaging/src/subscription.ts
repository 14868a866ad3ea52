import type { Topic } from '@guardianx/contracts';

export interface Subscription<T> {
  topic: Topic<T>;
  /** Names the consumer group, and the culprit in a dead letter. */
  stage: string;
  /**
   * By default replicas share the partitions. Otherwise each replica reads all of them:
   * everything that the topic holds, or only what is published from now on.
   */
  everyReplica?: 'from-start' | 'from-now';
  /** Once caught up, deliver at most this often, so that a trickle is handled in batches too. */
  paceMs?: number | ((last: T) => number);
  /** About how much JSON one delivery may hold. More suits a stage whose every call is costly. */
  deliveryBytes?: number;
  /** Called when everything up to an offset has been handled or set aside. */
  onProgress?: (offset: number) => void;
}

export interface Delivery<T> {
  partition: number;
  /** Every partition that this replica owns. */
  assigned: number[];
  records: { offset: number; value: T }[];
}

/**
 * Delivery is at least once. When a handler throws, the same records come again; only a record
 * that fails by itself, and permanently, is set aside as a dead letter.
 */
export type Handler<T> = (delivery: Delivery<T>) => Promise<void> | void;
