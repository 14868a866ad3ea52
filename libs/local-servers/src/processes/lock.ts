import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { identify } from './identity';
import { ProcessRecords, type ProcessRecord } from './records';

export interface Lock {
  /** Tells others that the lock will soon be free. */
  announceRelease(): void;
  release(): void;
}

interface LockOptions {
  signal?: AbortSignal;
  /** Called once for each holder that stands in the way. Throw to give up waiting. */
  onHeld(holder: ProcessRecord): void;
}

/**
 * A lock between processes that dies with its holder. Each contender files a claim and then looks
 * for others, so two can never both win, and a dead holder's claim needs no racy takeover.
 */
export async function acquireLock(folder: string, options: LockOptions): Promise<Lock> {
  const self = identify(process.pid);
  if (!self) throw new Error('Cannot read the process table. GuardianX runs on Linux and macOS.');
  const claims = new ProcessRecords(folder);
  const reported = new Set<string>();
  let previous: string | undefined;

  for (;;) {
    const claim = { ...self, name: randomUUID() };
    claims.write(claim);
    const rival = claims.running().find(({ name }) => name !== claim.name);
    if (!rival) {
      claims.removeEnded();
      return {
        announceRelease() {
          try {
            claims.write({ ...claim, leaving: true });
          } catch {
            // Only a courtesy: a full disk must not stand in the way of stopping.
          }
        },
        release: () => claims.remove(claim.name),
      };
    }
    claims.remove(claim.name);
    // A contender's claim is withdrawn at once, so only one that is seen twice is a holder's.
    if (rival.name === previous && !reported.has(rival.name)) {
      reported.add(rival.name);
      options.onHeld(rival);
    }
    previous = rival.name;
    await sleep(150 + Math.random() * 200, undefined, { signal: options.signal });
  }
}
