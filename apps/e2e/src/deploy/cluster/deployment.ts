import { freePort } from '@guardianx/local-servers';
import { Instance, temporaryFolder, workspaceRoot, type InstanceOptions } from '@guardianx/testing';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { render } from '../chart/render';
import { build } from '../set-up';
import { Cluster } from './cluster';

/** The chart's pods, two of each, behind the face that tests know from `guardianx up`. */
export class Deployment extends Instance {
  cluster: Cluster | undefined;
  private readonly sourcePorts: number[] = [];

  override get setupLink(): string | undefined {
    const logs = this.cluster?.pods.flatMap(({ log }) => log).join('\n') ?? '';
    return /http[^\s"]+\/setup#[^\s"]+/.exec(logs)?.[0];
  }

  /** Senders reach only the ports that the syslog Service has. */
  override sourcePort(): Promise<number> {
    const port = this.sourcePorts.pop();
    return port ? Promise.resolve(port) : Promise.reject(new Error('No extra port is left'));
  }

  override async start(): Promise<void> {
    const { env, administrator = true } = this.options;
    const {
      KAFKA_BROKERS: brokers = process.env.KAFKA_BROKERS,
      MONGODB_URI: uri = process.env.MONGODB_URI,
      ...settings
    } = env ?? {};
    const { email, password } = this.administrator;
    while (this.sourcePorts.length < 4) this.sourcePorts.push(await freePort());
    const extraPorts = this.sourcePorts.map((port) => ({ port, protocols: ['TCP', 'UDP'] }));
    const objects = await render({
      defaults: { replicas: 2 },
      namespace: this.namespace,
      kafka: { brokers: brokers?.split(',') },
      mongodb: { uri },
      service: { port: this.port },
      syslog: { port: this.syslogPort, extraPorts },
      settings: { GUARDIANX_PUBLIC_URL: this.url, GUARDIANX_AUTO_DETECT_SECONDS: 5, ...settings },
      secretSettings: administrator
        ? { GUARDIANX_ADMIN_EMAIL: email, GUARDIANX_ADMIN_PASSWORD: password }
        : {},
    });
    this.cluster = new Cluster(objects, build().image);
    await this.cluster.start();
  }

  /** Keeps the pods' logs, and throws if Kubernetes would have had to restart any. */
  override async dispose(): Promise<void> {
    await this.cluster?.stop();
    await super.dispose();
    const pods = this.cluster?.pods ?? [];
    const folder = join(workspaceRoot, 'test-results', `pods-${this.namespace}`);
    await mkdir(folder, { recursive: true });
    for (const { name, log } of pods)
      await writeFile(join(folder, `${name.replace(' at ', '-')}.log`), `${log.join('\n')}\n`);
    const faults = pods.flatMap(({ name, fault }) => (fault ? `${name} ${fault}` : []));
    if (faults.length > 0) throw new Error(`${faults.join('\n')}\nThe logs are in ${folder}`);
  }
}

export async function createDeployment(options: InstanceOptions = {}): Promise<Deployment> {
  return new Deployment(await temporaryFolder(), await freePort(), await freePort(), options);
}
