import type { ListenerSettings } from '@guardianx/contracts';
import { coalesce } from '@guardianx/messaging';
import { AddressRanges, Config, Periodic } from '@guardianx/platform';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { IntakeService } from '../intake/intake.service';
import { portProblem, transportsOf } from '../listeners/port-server';
import {
  hasType,
  secretOf,
  type Listener as AnyListener,
  type SourceRecord,
} from '../sources/source-record';
import { SourceTable } from '../sources/source-table';
import { SyslogServer, tlsOptionsOf, type Receiver } from './syslog-server';

type Listener = SourceRecord<ListenerSettings>;

/** One port, and the source that it serves: none for the built-in listener. */
interface Port {
  source?: Listener;
  allowed?: AddressRanges;
  server?: SyslogServer;
  /** The settings that the server was opened with. A change to any other keeps its connections. */
  openedWith?: string;
  problem?: string;
}

const retryMs = 5000;
const partingMs = 1000;
const builtIn = { source: 'syslog', sourceType: 'linux-syslog', format: 'syslog' } as const;

const nobody: Receiver = {
  allows: () => false,
  submit: () => Promise.resolve(),
  drop: () => undefined,
};

/** Keeps this replica's syslog ports in step with the sources. Every replica listens on all of them. */
@Injectable()
export class SyslogListeners extends Periodic implements OnModuleInit {
  private readonly ports = new Map<number, Port>();
  private isStopping = false;

  constructor(
    private readonly config: Config,
    private readonly table: SourceTable,
    private readonly intake: IntakeService,
  ) {
    super(retryMs);
  }

  async onModuleInit(): Promise<void> {
    await this.table.refresh();
    this.table.onChange(this.align);
    await this.align();
    const { source, problem } = this.ports.get(this.config.listen.syslog.port) ?? {};
    if (problem && !source) throw new Error(`Syslog cannot start. ${problem}`);
  }

  override async onModuleDestroy(): Promise<void> {
    const servers = [...this.ports.values()].flatMap(({ server }) => server ?? []);
    await Promise.all(servers.map((server) => server.seeSendersOff(partingMs)));
    this.isStopping = true;
    await super.onModuleDestroy();
    await this.align();
  }

  problemOf({ settings }: AnyListener): string | undefined {
    return this.ports.get(settings.port)?.problem;
  }

  /** Why a listener could not be opened with these settings, if it could not. */
  async tryPort({ port, protocol }: AnyListener['settings']): Promise<string | undefined> {
    const held = this.ports.get(port);
    const ours = held?.server ? transportsOf(held.source?.settings.protocol ?? 'udp+tcp') : [];
    try {
      const { host } = this.config.listen.syslog;
      for (const transport of transportsOf(protocol).filter((each) => !ours.includes(each))) {
        await (await new SyslogServer(nobody).listen({ host, port, protocol: transport })).close();
      }
      return undefined;
    } catch (error) {
      return portProblem(port, error);
    }
  }

  protected tick(): Promise<void> {
    return this.align();
  }

  private readonly align = coalesce(async () => {
    const wanted = this.wantedPorts();
    for (const [number, { server }] of this.ports) {
      if (wanted.has(number)) continue;
      this.ports.delete(number);
      await server?.close();
    }
    for (const [number, source] of wanted) await this.serve(number, source);
  });

  /** A source on the built-in listener's port takes its place, even while it is disconnected. */
  private wantedPorts(): Map<number, Listener | undefined> {
    const wanted = new Map<number, Listener | undefined>();
    if (this.isStopping) return wanted;
    const listeners = this.table.all().filter(hasType('syslog'));
    const { port } = this.config.listen.syslog;
    if (!listeners.some(({ settings }) => settings.port === port)) wanted.set(port, undefined);
    for (const source of listeners) if (source.active) wanted.set(source.settings.port, source);
    return wanted;
  }

  private async serve(number: number, source: Listener | undefined): Promise<void> {
    const port = this.ports.get(number) ?? {};
    this.ports.set(number, port);
    if (port.server && port.source === source) return;

    const { protocol = 'udp+tcp', allowedSenders = [] } = source?.settings ?? {};
    try {
      const tls =
        source && protocol === 'tls'
          ? tlsOptionsOf(source.settings, secretOf(this.config.secret, source))
          : undefined;
      const endpoint = { host: this.config.listen.syslog.host, port: number, protocol, tls };
      const openedWith = JSON.stringify([source?._id, endpoint]);
      if (openedWith !== port.openedWith) await this.shut(port);

      port.source = source;
      port.allowed = allowedSenders.length > 0 ? new AddressRanges(allowedSenders) : undefined;
      port.server ??= await new SyslogServer(this.receiverOf(port)).listen(endpoint);
      port.server.dismissStrangers();
      port.openedWith = openedWith;
      port.problem = undefined;
    } catch (error) {
      await this.shut(port);
      port.problem = portProblem(number, error);
    }
  }

  private async shut(port: Port): Promise<void> {
    await port.server?.close();
    port.server = undefined;
  }

  private receiverOf(port: Port): Receiver {
    const envelope = port.source ? { source: port.source.name } : builtIn;
    return {
      allows: (sender) => port.allowed?.has(sender) ?? true,
      submit: ({ logs, ...parcel }) => {
        const timezone = port.source?.settings.timezone ?? this.config.syslogTimezone;
        return this.intake.offer({ ...envelope, timezone, ...parcel }, logs);
      },
      drop: (reason, count, detail) =>
        this.intake.drop(envelope.source, { stage: 'syslog', reason, count, detail }),
    };
  }
}
