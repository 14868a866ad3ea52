import { coalesce } from '@guardianx/messaging';
import { Periodic } from '@guardianx/platform';
import { leaseMs, type Leases } from './leases';

export interface Job {
  _id: string;
  /** A job is started again when this changes. */
  revision: number;
}

interface Run {
  revision: number;
  stopping: AbortController;
  ended: Promise<void>;
}

const renewMs = 2000;
/** Well before the lease runs out, so that a replica that is cut off has stopped by then. */
const giveUpMs = leaseMs - 5000;

/** Runs each job on exactly one replica: the one that holds its lease. */
export abstract class LeasedRuns<J extends Job> extends Periodic {
  private readonly runs = new Map<string, Run>();
  private giveUp: NodeJS.Timeout | undefined;
  private isStopping = false;

  constructor(private readonly leases: Leases) {
    super(renewMs);
  }

  protected abstract jobs(): J[] | Promise<J[]>;

  /** Must never reject, and must end soon after `signal` aborts. */
  protected abstract run(job: J, signal: AbortSignal): Promise<void>;

  override async onModuleDestroy(): Promise<void> {
    this.isStopping = true;
    await super.onModuleDestroy();
    // Without MongoDB, the leases just run out.
    await this.align().catch(() => undefined);
  }

  protected tick(): Promise<void> {
    return this.align();
  }

  /** Starts and stops runs, to agree with the jobs and the leases as they are now. */
  readonly align = coalesce(async () => {
    const jobs = this.isStopping ? [] : await this.jobs();
    const held = await this.claim(jobs);
    const wanted = new Map(jobs.filter(({ _id }) => held.has(_id)).map((job) => [job._id, job]));

    const outdated = [...this.runs].filter(
      ([id, { revision, stopping }]) =>
        stopping.signal.aborted || wanted.get(id)?.revision !== revision,
    );
    for (const [, { stopping }] of outdated) stopping.abort();
    for (const [id, { ended }] of outdated) {
      await ended;
      this.runs.delete(id);
    }
    for (const job of wanted.values()) if (!this.runs.has(job._id)) this.start(job);

    const given = outdated.map(([id]) => id).filter((id) => !wanted.has(id));
    if (given.length > 0) await this.leases.release(given);
  });

  private async claim(jobs: J[]): Promise<Set<string>> {
    if (jobs.length === 0) return new Set();
    const askedAt = performance.now();
    const held = await this.leases.claim(jobs.map(({ _id }) => _id));
    clearTimeout(this.giveUp);
    const stopAll = () => this.runs.forEach(({ stopping }) => stopping.abort());
    this.giveUp = setTimeout(stopAll, Math.max(0, askedAt + giveUpMs - performance.now())).unref();
    return held;
  }

  private start(job: J): void {
    const stopping = new AbortController();
    const ended = this.run(job, stopping.signal);
    this.runs.set(job._id, { revision: job.revision, stopping, ended });
  }
}
