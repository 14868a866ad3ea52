import { decodeDatagram, SyslogFramer, type Frame } from '@guardianx/parsers';
import { Config, Metrics } from '@guardianx/platform';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { createSocket, type Socket as UdpSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer, isIPv6, type Socket } from 'node:net';
import { IntakeService } from '../intake/intake.service';
import { SyslogQueue } from './syslog-queue';

const connectionLimit = 4096;

const plainAddress = (address = '') => address.replace(/^::ffff:(?=\d+\.)/, '');

/** Takes syslog on one port, over both UDP and TCP. */
@Injectable()
export class SyslogListener implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly queue: SyslogQueue;
  private readonly udp: UdpSocket;
  private readonly tcp = createServer(
    { keepAlive: true, keepAliveInitialDelay: 60_000 },
    (socket) => this.readConnection(socket),
  );
  private readonly connections = new Set<Socket>();

  constructor(
    private readonly config: Config,
    private readonly metrics: Metrics,
    intake: IntakeService,
  ) {
    const envelope = {
      source: 'syslog',
      sourceType: 'linux-syslog',
      format: 'syslog',
      timezone: config.syslogTimezone,
    } as const;
    this.queue = new SyslogQueue(
      ({ logs, ...parcel }) => intake.submit({ ...envelope, ...parcel }, logs),
      () => this.resumeConnections(),
      (count) => metrics.reportDrop('syslog', 'shutdown', count, 'Kafka was unavailable'),
    );
    // The kernel drops, unseen, what does not fit its buffer while this process is busy.
    this.udp = createSocket({
      type: isIPv6(config.listen.syslog.host) ? 'udp6' : 'udp4',
      recvBufferSize: 4 * 1024 * 1024,
    });
    this.udp.on('message', (bytes, { address }) => this.readDatagram(bytes, address));
    this.tcp.maxConnections = connectionLimit;
    this.tcp.on('drop', () =>
      metrics.reportDrop('syslog', 'connection', 1, `over ${connectionLimit} are open`),
    );
  }

  async onApplicationBootstrap(): Promise<void> {
    const { host, port } = this.config.listen.syslog;
    await once(this.tcp.listen(port, host), 'listening');
    await once(this.udp.bind(port, host), 'listening');
    for (const server of [this.tcp, this.udp]) {
      server.on('error', (error: Error) =>
        this.metrics.reportDrop('syslog', 'socket', 1, error.message),
      );
    }
  }

  async onModuleDestroy(): Promise<void> {
    this.udp.close();
    const closed = [...this.connections].map((socket) => once(socket.destroy(), 'close'));
    this.tcp.close();
    await Promise.allSettled(closed);
    await this.queue.close();
  }

  private readDatagram(bytes: Buffer, address: string): void {
    if (this.queue.isFull)
      this.metrics.reportDrop('syslog', 'full', 1, 'Kafka is slow or unavailable');
    else this.take([{ text: decodeDatagram(bytes) }], plainAddress(address));
  }

  private readConnection(socket: Socket): void {
    const framer = new SyslogFramer();
    const sender = plainAddress(socket.remoteAddress);
    this.connections.add(socket);
    socket.on('data', (chunk) => {
      this.take(framer.push(chunk), sender);
      if (this.queue.wantsPause) socket.pause();
    });
    // A reset ends in 'close' like any other ending.
    socket.on('error', () => undefined);
    socket.on('close', () => {
      this.connections.delete(socket);
      const rest = framer.end();
      // Only a sender that hung up has finished its line. A cut one could name the wrong address.
      this.take(
        socket.readableEnded
          ? rest
          : rest.map(() => ({ problem: 'The connection was cut inside a message' })),
        sender,
      );
    });
  }

  private resumeConnections(): void {
    if (!this.queue.wantsPause) for (const socket of this.connections) socket.resume();
  }

  private take(frames: Frame[], sender: string): void {
    for (const frame of frames) {
      if ('problem' in frame)
        this.metrics.reportDrop('syslog', 'frame', 1, `${frame.problem} (from ${sender})`);
      else if (frame.text.trim() !== '') this.queue.add({ text: frame.text, sender });
    }
  }
}
