import { writeFile } from 'node:fs/promises';
import { setPriority } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';

/** Half the weight of an ordinary process. With much less, a busy neighbour delays alerts by seconds. */
const niceness = 3;

/** Lets a process use every idle core, but give way to the others. Where it cannot, no harm is done. */
export async function lowerPriority(pid: number): Promise<void> {
  for (let attempt = 0; attempt < 5; attempt++) {
    try {
      setPriority(pid, niceness);
      // Linux may schedule each session as a group, and then only the group's niceness counts.
      await writeFile(`/proc/${pid}/autogroup`, String(niceness));
      return;
    } catch (error) {
      // It allows an ordinary user ten such changes a second.
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') return;
      await sleep(120);
    }
  }
}
