import type { SecurityEvent } from '@guardianx/contracts';

/** The server's clock gives the time to a log that has none, and it may differ from ours. */
const clockSlackMs = 60_000;

/** The span of time that a set of events covers. */
export class TimeRange {
  from: string | undefined;
  to: string | undefined;

  add(events: SecurityEvent[]): void {
    for (const { timestamp } of events.filter(hasOwnTime)) this.include(timestamp);
    const untimed = events.find((event) => !hasOwnTime(event));
    if (!untimed) return;
    for (const slack of [-clockSlackMs, clockSlackMs]) {
      this.include(new Date(Date.parse(untimed.receivedAt) + slack).toISOString());
    }
  }

  linkAt(url: string): string | undefined {
    return this.from && this.to && `${url}/dashboard?from=${this.from}&to=${this.to}`;
  }

  private include(time: string): void {
    if (this.from === undefined || time < this.from) this.from = time;
    if (this.to === undefined || time > this.to) this.to = time;
  }
}

const hasOwnTime = (event: SecurityEvent) => event.timestamp !== event.receivedAt;
