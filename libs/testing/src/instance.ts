import { routes, type Role, type Session } from '@guardianx/contracts';
import { freePort, processesOf, stopLeftovers } from '@guardianx/local-servers';
import { randomBytes } from 'node:crypto';
import { Client } from './client';
import { CommandRun, type Environment } from './command';
import { inviteUser, type TestUser } from './users';
import { removeFolder, temporaryFolder } from './workspace';

export interface InstanceOptions {
  env?: Environment;
  /** More arguments for `up`. */
  args?: string[];
  /** Have `up` start its own Kafka and MongoDB, even where the test run has a pair. */
  ownServers?: boolean;
  /** False leaves the first administrator to the printed link. */
  administrator?: boolean;
  /** An installed `guardianx`, in place of the workspace's. */
  bin?: string;
}

export type Part = 'api' | 'storage' | 'detection' | 'kafka' | 'mongodb';

/** A prefix for topics, groups and databases that no other test has. */
export const uniqueNamespace = (): string => `test-${randomBytes(5).toString('hex')}`;

/** A `guardianx up` on loopback. Its `call` and `request` act as the administrator. */
export class Instance extends Client {
  readonly administrator = {
    email: 'admin@example.com',
    password: randomBytes(18).toString('base64url'),
  };
  readonly namespace = uniqueNamespace();
  readonly anonymous: Client;
  private current: CommandRun | undefined;
  private session: Session | undefined;

  constructor(
    readonly dataDir: string,
    readonly port: number,
    readonly syslogPort: number,
    readonly options: InstanceOptions,
  ) {
    super(`http://127.0.0.1:${port}`, () => this.token());
    this.anonymous = new Client(this.url);
  }

  /** The latest run of `up`, with all that it has printed. */
  get run(): CommandRun {
    if (!this.current) throw new Error('The instance was never started');
    return this.current;
  }

  /** The first administrator's link, if this run printed one. */
  get setupLink(): string | undefined {
    return /http\S+\/setup#\S+/.exec(this.run.stdout)?.[0];
  }

  /** An access token of the administrator. */
  async token(): Promise<string> {
    if (!this.session || this.session.expires_at < Date.now() / 1000 + 60) {
      this.session = await this.anonymous.call(routes.login, { body: this.administrator });
    }
    return this.session.access_token;
  }

  /** A client that acts with another token or an API key. */
  as(token: string): Client {
    return new Client(this.url, () => Promise.resolve(token));
  }

  /** A new user, signed in. */
  userWith(role: Role): Promise<TestUser> {
    return inviteUser(this, this.anonymous.from(), role);
  }

  /** A port for a listening source, on which senders can reach it. */
  sourcePort(): Promise<number> {
    return freePort();
  }

  /** The pids of the parts that are running now. */
  pids(): Partial<Record<Part, number>> {
    return Object.fromEntries(processesOf(this.dataDir).map(({ name, pid }) => [name, pid]));
  }

  /** Sends SIGKILL to one part, which `up` then restarts. */
  kill(part: Part): void {
    const pid = this.pids()[part];
    if (pid === undefined) throw new Error(`${part} is not running`);
    process.kill(pid, 'SIGKILL');
  }

  /** Runs `up` and does not wait for it. */
  launch(): CommandRun {
    const { env, args = [], ownServers, administrator = true, bin } = this.options;
    const inherited = Object.keys(process.env).filter(
      (name) => name.startsWith('GUARDIANX_') && name !== 'GUARDIANX_CACHE_DIR',
    );
    this.current = new CommandRun(
      ['up', '--data-dir', this.dataDir, '--port', String(this.port), ...args],
      {
        ...Object.fromEntries(inherited.map((name) => [name, undefined])),
        ...(ownServers && { KAFKA_BROKERS: undefined, MONGODB_URI: undefined }),
        ...(administrator && {
          GUARDIANX_ADMIN_EMAIL: this.administrator.email,
          GUARDIANX_ADMIN_PASSWORD: this.administrator.password,
        }),
        GUARDIANX_NAMESPACE: this.namespace,
        GUARDIANX_PARTITIONS: '1',
        GUARDIANX_AUTO_DETECT_SECONDS: '5',
        GUARDIANX_SYSLOG_PORT: String(this.syslogPort),
        ...env,
      },
      bin,
    );
    return this.current;
  }

  /** Runs `up`, on the same data and ports each time, and waits until it is ready. */
  async start(): Promise<void> {
    await this.launch().printed('GuardianX is ready');
  }

  /** Signals `up` and gives its exit code. The data stays. */
  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.run.child.kill(signal);
    return this.run.exited;
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** Stops whatever runs and removes the data folder. */
  async dispose(): Promise<void> {
    if (this.current) await this.stop();
    await stopLeftovers(this.dataDir);
    await removeFolder(this.dataDir);
  }
}

/** An instance with its own folder, ports and namespace, not yet started. */
export async function createInstance(options: InstanceOptions = {}): Promise<Instance> {
  return new Instance(await temporaryFolder(), await freePort(), await freePort(), options);
}

export async function startInstance(options: InstanceOptions = {}): Promise<Instance> {
  const instance = await createInstance(options);
  try {
    await instance.start();
  } catch (error) {
    await instance.dispose();
    throw error;
  }
  return instance;
}
