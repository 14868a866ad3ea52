import { spawn, type ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PodTemplate, Probe } from '../chart/objects';
import type { Image } from '../image';

/** How long Services go on choosing a pod that has been told to stop. */
const endpointLagMs = 1000;

/** One container as a process, with the kubelet's part: probes, SIGTERM and a grace period. */
export class Pod {
  readonly log: string[] = [];
  /** Resolves with its exit code, or the signal that killed it. */
  readonly exited: Promise<number | string>;
  /** Whether Services send it connections. */
  isReady = false;
  /** What Kubernetes would have restarted it for. */
  fault: string | undefined;
  private isWanted = true;
  private readonly child: ChildProcess;

  constructor(
    readonly template: PodTemplate,
    readonly address: string,
    image: Image,
    env: Record<string, string>,
  ) {
    const [command = '', ...args] = [...image.entrypoint, ...this.container.args];
    const child = spawn(command, args, {
      cwd: image.root,
      env: { ...image.env, ...env },
      // Linux shares the CPU among sessions, as a node does among pods.
      detached: true,
    });
    for (const stream of [child.stdout, child.stderr])
      createInterface(stream).on('line', (line) => this.log.push(line));
    this.child = child;
    this.exited = new Promise((resolve) => {
      child.on('error', ({ message }) => resolve(message));
      child.on('close', (code, signal) => resolve(code ?? signal ?? ''));
    });
    void this.exited.then((how) => {
      if (this.isWanted) this.fault ??= `ended (${how})`;
      this.isWanted = this.isReady = false;
    });
  }

  get name(): string {
    return `${this.container.name} at ${this.address}`;
  }

  private get container() {
    return this.template.spec.containers[0];
  }

  portOf(target: string | number): number {
    const named = this.container.ports?.find(({ name }) => name === target);
    return named?.containerPort ?? Number(target);
  }

  /** Resolves once its probes have let it into its Services, and goes on probing. */
  async becomeReady(): Promise<void> {
    const { startupProbe, readinessProbe, livenessProbe } = this.container;
    for (const probe of [startupProbe, readinessProbe]) {
      const deadline = Date.now() + startupProbe.periodSeconds * thresholdOf(startupProbe) * 1000;
      while (!(await this.passes(probe))) {
        if (!this.isWanted || Date.now() > deadline)
          throw new Error(`${this.name} never became ready:\n${this.log.join('\n')}`);
        await sleep(500);
      }
    }
    this.isReady = true;
    void this.watch(readinessProbe, (isWell) => (this.isReady = isWell));
    void this.watch(livenessProbe, (isWell) => {
      if (!isWell) this.fault ??= 'failed its liveness probe';
    });
  }

  /** Deletes it as Kubernetes does, and tells how it ended. */
  async delete(): Promise<number | string> {
    this.isWanted = false;
    this.child.kill('SIGTERM');
    const graceMs = (this.template.spec.terminationGracePeriodSeconds ?? 30) * 1000;
    const timers = [
      setTimeout(() => (this.isReady = false), endpointLagMs),
      setTimeout(() => this.child.kill('SIGKILL'), graceMs),
    ];
    return this.exited.finally(() => timers.forEach(clearTimeout));
  }

  kill(): void {
    this.isWanted = false;
    this.child.kill('SIGKILL');
  }

  private async watch(probe: Probe, tell: (isWell: boolean) => void): Promise<void> {
    for (let failures = 0; ;) {
      await sleep(probe.periodSeconds * 1000, undefined, { ref: false });
      failures = (await this.passes(probe)) ? 0 : failures + 1;
      if (!this.isWanted) return;
      tell(failures < thresholdOf(probe));
    }
  }

  private async passes({ httpGet: { port, path }, timeoutSeconds }: Probe): Promise<boolean> {
    try {
      const signal = AbortSignal.timeout(timeoutSeconds * 1000);
      const answer = await fetch(`http://${this.address}:${this.portOf(port)}${path}`, { signal });
      await answer.arrayBuffer();
      return answer.ok;
    } catch {
      return false;
    }
  }
}

const thresholdOf = ({ failureThreshold = 3 }: Probe) => failureThreshold;
