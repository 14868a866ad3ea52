import type { Log } from '@guardianx/collection';
import { backoffMs, pause } from '@guardianx/messaging';

export interface Parcel<T = Log> {
  logs: T[];
  receivedAt: number;
  /** The same for every attempt, since one that timed out may have been kept all the same. */
  identity: string;
}

const lingerMs = 200;
const parcelLogs = 1000;
const capacity = 32 * 1024 * 1024;
const overheadPerLog = 100;

/** Syslog and streams have no acknowledgement, so what has been read is held here until Kafka has it. */
export class LogQueue<T extends Log = Log> {
  private logs: T[] = [];
  private held = 0;
  private isFailing = false;
  private sending: Promise<void> | undefined;
  private readonly closing = new AbortController();

  constructor(
    private readonly submit: (parcel: Parcel<T>) => Promise<unknown>,
    private readonly onRoom: () => void,
    private readonly onLost: (count: number) => void,
  ) {}

  get isEmpty(): boolean {
    return this.held === 0;
  }

  get isFull(): boolean {
    return this.held >= capacity;
  }

  /** A sender that can be made to wait keeps its logs more safely than our memory does. */
  get wantsPause(): boolean {
    return this.isFailing || this.held >= capacity / 2;
  }

  add(log: T): void {
    this.logs.push(log);
    this.held += log.text.length + overheadPerLog;
    this.sending ??= this.sendAll();
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.sending;
  }

  private async sendAll(): Promise<void> {
    do {
      if (this.logs.length < parcelLogs) await pause(lingerMs, this.closing.signal);
      const [logs, size] = [this.logs, this.held];
      this.logs = [];
      await this.send({ logs, receivedAt: Date.now(), identity: crypto.randomUUID() });
      this.held -= size;
      this.onRoom();
    } while (this.logs.length > 0);
    this.sending = undefined;
  }

  private async send(parcel: Parcel<T>): Promise<void> {
    for (let failures = 0; ; failures++) {
      try {
        await this.submit(parcel);
        this.isFailing = false;
        return;
      } catch {
        this.isFailing = true;
        if (this.closing.signal.aborted) {
          this.onLost(parcel.logs.length);
          return;
        }
        await pause(backoffMs(failures), this.closing.signal);
      }
    }
  }
}
