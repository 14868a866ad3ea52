import { loopback } from '@guardianx/local-servers';
import { randomInt } from 'node:crypto';
import pLimit from 'p-limit';
import {
  environmentOf,
  ofKind,
  selects,
  type KubernetesObject,
  type PodTemplate,
} from '../chart/objects';
import type { Image } from '../image';
import { Pod } from './pod';
import { startServiceProxy } from './service-proxy';

/** Starting takes a process seconds of CPU, and all at once they would starve those that run. */
const workloadsAtOnce = 4;

/** The Services that the world outside uses. They listen on 127.0.0.1, as if forwarded. */
const isExposed = (service: string) => /-(gateway|syslog)$/.test(service);

/**
 * Runs what the chart has rendered on Linux's loopback network, where each pod and each Service
 * has an address. Two things in a pod's environment change: 0.0.0.0 becomes its own address, and a
 * Service's name becomes that Service's.
 */
export class Cluster {
  /** Every pod that has run, also those that have ended. */
  readonly pods: Pod[] = [];
  private readonly network = `127.${randomInt(1, 255)}.${randomInt(255)}`;
  private addressCount = 0;
  private readonly serviceAddresses = new Map<string, string>();
  private readonly closers: (() => void)[] = [];
  private readonly limit = pLimit(workloadsAtOnce);
  private isStopped = false;

  constructor(
    private readonly objects: KubernetesObject[],
    private readonly image: Image,
  ) {}

  /** As at a first install, nothing waits for the migration, and replicas start side by side. */
  async start(): Promise<void> {
    process.on('exit', this.killPods);
    await this.startServices();
    const jobs = ofKind(this.objects, 'Job').map(async ({ spec }) => {
      const pod = this.run(spec.template);
      if ((await pod.exited) !== 0) throw new Error(`${pod.name} failed:\n${pod.log.join('\n')}`);
      pod.fault = undefined;
    });
    const deployments = ofKind(this.objects, 'Deployment').map(({ spec }) =>
      this.limit(() =>
        Promise.all(
          Array.from({ length: spec.replicas }, () => this.run(spec.template).becomeReady()),
        ),
      ),
    );
    await Promise.all([...jobs, ...deployments]);
  }

  readyPods(selector: Record<string, string> = {}): Pod[] {
    return this.pods.filter(
      (pod) => pod.isReady && selects(selector, pod.template.metadata.labels),
    );
  }

  /** Replaces every pod, each once its successor is ready, and tells how the old ones ended. */
  async rollOut(): Promise<Record<string, number | string>> {
    const ends: Promise<[string, number | string]>[] = [];
    const replace = async ({ metadata }: PodTemplate) => {
      for (const old of this.readyPods(metadata.labels)) {
        await this.run(old.template).becomeReady();
        ends.push(old.delete().then((how) => [old.name, how]));
      }
    };
    await this.limit.map(ofKind(this.objects, 'Deployment'), ({ spec }) => replace(spec.template));
    return Object.fromEntries(await Promise.all(ends));
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    this.killPods();
    await Promise.all(this.pods.map(({ exited }) => exited));
    for (const close of this.closers.splice(0)) close();
    process.off('exit', this.killPods);
  }

  private readonly killPods = () => {
    for (const pod of this.pods) pod.kill();
  };

  private newAddress(): string {
    return `${this.network}.${++this.addressCount}`;
  }

  private async startServices(): Promise<void> {
    for (const { metadata, spec } of ofKind(this.objects, 'Service')) {
      const address = isExposed(metadata.name) ? loopback : this.newAddress();
      this.serviceAddresses.set(metadata.name, address);
      const pods = () => this.readyPods(spec.selector);
      for (const port of spec.ports)
        this.closers.push(await startServiceProxy(address, port, pods));
    }
  }

  private run(template: PodTemplate): Pod {
    if (this.isStopped) throw new Error('The cluster has stopped');
    const address = this.newAddress();
    const onLoopback = (value: string) =>
      value === '0.0.0.0'
        ? address
        : value.replace(/(?<=^http:\/\/)[^:/]+/, (host) => this.serviceAddresses.get(host) ?? host);
    const rendered = Object.entries(environmentOf(template.spec.containers[0], this.objects));
    const env = Object.fromEntries(rendered.map(([name, value]) => [name, onLoopback(value)]));
    const pod = new Pod(template, address, this.image, env);
    this.pods.push(pod);
    return pod;
  }
}
