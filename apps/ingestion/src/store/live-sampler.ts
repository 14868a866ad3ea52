import type { LiveSample, SecurityEvent } from '@guardianx/contracts';

const eventsPerSecond = 50;
const lengthPerSecond = 256 * 1024;

/** Picks what browsers are sent: everything at a quiet time, and the newest few under load. */
export class LiveSampler {
  private second = 0;
  private eventsLeft = 0;
  private lengthLeft = 0;

  /** Always takes at least one event, since that is how a dashboard learns that there is news. */
  sample(stored: SecurityEvent[], now: number): LiveSample {
    if (Math.floor(now / 1000) !== this.second) {
      this.second = Math.floor(now / 1000);
      this.eventsLeft = eventsPerSecond;
      this.lengthLeft = lengthPerSecond;
    }
    let start = stored.length;
    do {
      this.eventsLeft--;
      this.lengthLeft -= stored[--start]?.rawLog.length ?? 0;
    } while (start > 0 && this.eventsLeft > 0 && this.lengthLeft > 0);
    return { sampled: start > 0, events: stored.slice(start) };
  }
}
