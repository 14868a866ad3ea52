import { routes, type Permission } from '@guardianx/contracts';
import {
  prepareKafkaTrio,
  processesOf,
  startServers,
  Supervisor,
  type ProcessIdentity,
  type ServerAddresses,
} from '@guardianx/local-servers';
import { Bus } from '@guardianx/messaging';
import {
  Client,
  eventually,
  newCredentials,
  removeFolder,
  temporaryFolder,
  uniqueNamespace,
} from '@guardianx/testing';
import { MongoClient } from 'mongodb';
import { randomBytes } from 'node:crypto';
import type { CleanUp } from '../../bench/clean-up';
import type { Layout } from './layouts';
import { newMember, programOf, type Member, type Settings } from './member';

export interface ClusterPlan {
  layout: Layout;
  brokers: 1 | 3;
  settings?: Settings;
}

/** For anything that should happen by itself. It is long, since the machine may be busy. */
export const patienceMs = 240_000;

const partitions = 3;

const scopes = [
  'events:write',
  'events:read',
  'alerts:read',
  'alerts:write',
  'rules:write',
  'incidents:read',
  'system:read',
] satisfies Permission[];

async function startBrokersAndDatabase(supervisor: Supervisor, brokers: number) {
  if (brokers === 1) return startServers(supervisor, {});
  const trio = await prepareKafkaTrio(supervisor.dataDir, supervisor.progress);
  await supervisor.start(...trio.map(({ program }) => program));
  return startServers(supervisor, { KAFKA_BROKERS: trio.map(({ address }) => address).join() });
}

/** Kafka, MongoDB and the services, each restarted when it dies, as an orchestrator would. */
export class Cluster {
  readonly namespace = uniqueNamespace();
  readonly bus: Bus;
  readonly mongo: MongoClient;
  readonly members = new Map<string, Member>();
  /** An API key, which unlike a session needs no `auth` to stay valid. */
  token = '';
  private readonly administrator = newCredentials('admin');
  private readonly settings: Settings;

  private constructor(
    readonly supervisor: Supervisor,
    servers: ServerAddresses,
    plan: ClusterPlan,
  ) {
    const { namespace, administrator } = this;
    this.bus = new Bus({ brokers: servers.KAFKA_BROKERS.split(','), namespace, partitions });
    this.mongo = new MongoClient(servers.MONGODB_URI);
    this.settings = {
      ...servers,
      KAFKA_REPLICATION_FACTOR: String(plan.brokers),
      GUARDIANX_SECRET: randomBytes(32).toString('base64'),
      GUARDIANX_NAMESPACE: namespace,
      GUARDIANX_PARTITIONS: String(partitions),
      GUARDIANX_ADMIN_EMAIL: administrator.email,
      GUARDIANX_ADMIN_PASSWORD: administrator.password,
      ...plan.settings,
    };
  }

  static async start(plan: ClusterPlan, cleanUp: CleanUp): Promise<Cluster> {
    const folder = await temporaryFolder();
    cleanUp.add(() => removeFolder(folder));
    // The rest is about the faults themselves, and is in the logs.
    const note = (text: string) => text.startsWith('Installing') && console.error(text);
    const supervisor = await Supervisor.open(folder, { note });
    cleanUp.add(() => supervisor.stop());

    const servers = await startBrokersAndDatabase(supervisor, plan.brokers);
    const cluster = new Cluster(supervisor, servers, plan);
    cleanUp.add(() => Promise.all([cluster.bus.close(), cluster.mongo.close()]));
    await cluster.add(plan.layout);
    await cluster.bus.connect();
    await cluster.makeKey();
    return cluster;
  }

  /** Every gateway that a load balancer would send to. */
  get doors(): string[] {
    const members = [...this.members.values()];
    return members.filter(({ roles }) => roles.includes('gateway')).map(({ url }) => url);
  }

  get api(): Client {
    return this.clientOf(this.doors[0] ?? '');
  }

  clientOf(url: string): Client {
    return new Client(url, () => Promise.resolve(this.token));
  }

  /** Starts processes and waits until they are ready. They call each other before they call older ones. */
  async add(layout: Layout): Promise<void> {
    const added: Member[] = [];
    for (const [name, roles] of Object.entries(layout)) added.push(await newMember(name, roles));
    const settings = { ...this.settings };
    for (const { upstreams } of [...this.members.values(), ...added])
      Object.assign(settings, upstreams);
    await this.supervisor.start(...added.map((member) => programOf(member, settings)));
    for (const member of added) this.members.set(member.name, member);
  }

  /** With SIGTERM, as when a workload is scaled down. */
  async remove(name: string): Promise<void> {
    this.members.delete(name);
    await this.supervisor.program(name).stop();
  }

  /** Those that are running, the servers included. */
  processes(): Map<string, ProcessIdentity> {
    return new Map(processesOf(this.supervisor.dataDir).map((record) => [record.name, record]));
  }

  process(name: string): ProcessIdentity {
    const identity = this.processes().get(name);
    if (!identity) throw new Error(`${name} is not running`);
    return identity;
  }

  member(name: string): Member {
    const member = this.members.get(name);
    if (!member) throw new Error(`The cluster has no ${name}`);
    return member;
  }

  private async makeKey(): Promise<void> {
    const { url } = this.api;
    const session = await new Client(url).call(routes.login, { body: this.administrator });
    const administrator = new Client(url, () => Promise.resolve(session.access_token));
    const body = { name: 'fault tests', scopes };
    this.token = (await eventually(() => administrator.call(routes.createApiKey, { body }))).token;
  }
}
