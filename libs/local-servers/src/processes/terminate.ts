import { setTimeout as sleep } from 'node:timers/promises';
import { isRunning, signalProcess, type ProcessIdentity } from './identity';

/** Asks a process to stop, insists when the grace period is over, and waits until it is gone. */
export async function terminate(identity: ProcessIdentity, graceMs = 12_000): Promise<void> {
  const deadline = performance.now() + graceMs;
  signalProcess(identity, 'SIGTERM');
  while (isRunning(identity)) {
    if (performance.now() > deadline) signalProcess(identity, 'SIGKILL');
    await sleep(50);
  }
}
