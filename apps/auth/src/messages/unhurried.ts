import { setTimeout as sleep } from 'node:timers/promises';

/** Takes the same time whether or not `work` found an account. */
export async function unhurried(work: Promise<void>): Promise<void> {
  await Promise.all([work, sleep(400)]);
}
