import {
  fromEventColumns,
  toEventColumns,
  type EventColumns,
  type SecurityEvent,
} from '@guardianx/contracts';
import { pack, unpack } from '@guardianx/platform/packing';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';
import { randomBytes } from 'node:crypto';

interface BoxDocument {
  _id: string;
  v: 1;
  expiresAt: Date;
  /** A packed `Box`. */
  box: Buffer;
}

interface Box {
  tickets: string[];
  events: EventColumns;
}

const eventsPerBox = 256;
/** State expires by receipt and boxes by the clock, so boxes must also outlast an outage. */
const outageMs = 24 * 3600 * 1000;

const boxOf = (ticket: string) => ticket.slice(0, ticket.lastIndexOf('/'));

/** The events of one commit, each under a short ticket that a hit can carry in its place. */
export class FreshEvidence extends Map<string, SecurityEvent> {
  private readonly prefix = randomBytes(9).toString('base64url');

  ticketFor(evidence: SecurityEvent): string {
    const ticket = `${this.prefix}.${Math.floor(this.size / eventsPerBox)}/${this.size % eventsPerBox}`;
    this.set(ticket, evidence);
    return ticket;
  }

  /** Far cheaper than `has`, for the thousands of older tickets that a busy group holds. */
  gave(ticket: string): boolean {
    return ticket.startsWith(this.prefix);
  }
}

/**
 * Holds the events behind hits that have not alerted yet. Most never will, so each is written
 * once, here, and not again with every change to its group.
 */
@Injectable()
export class EvidenceShelf implements OnModuleInit {
  private readonly boxes: Collection<BoxDocument>;

  constructor(db: Db) {
    this.boxes = db.collection('pending-evidence');
  }

  async onModuleInit(): Promise<void> {
    await this.boxes.createIndexes([{ key: { expiresAt: 1 }, expireAfterSeconds: 0 }]);
  }

  /** Stores the events of these fresh tickets. */
  async keep(
    session: ClientSession,
    fresh: FreshEvidence,
    tickets: Set<string>,
    lifetimeMs: number,
  ): Promise<void> {
    const boxes = new Map<string, { tickets: string[]; events: SecurityEvent[] }>();
    for (const ticket of tickets) {
      const event = fresh.get(ticket);
      if (!event) continue;
      const box = boxes.get(boxOf(ticket)) ?? { tickets: [], events: [] };
      box.tickets.push(ticket);
      box.events.push(event);
      boxes.set(boxOf(ticket), box);
    }
    if (boxes.size === 0) return;
    const expiresAt = new Date(Date.now() + lifetimeMs + outageMs);
    const documents = [...boxes].map(([_id, { tickets, events }]): BoxDocument => {
      const box: Box = { tickets, events: toEventColumns(events) };
      return { _id, v: 1, expiresAt, box: pack(box) };
    });
    await this.boxes.insertMany(documents, { session });
  }

  /** Gives the event for each ticket that has not expired. */
  async redeem(
    fresh: FreshEvidence,
    tickets: string[],
  ): Promise<(ticket: string) => SecurityEvent | undefined> {
    const wanted = new Set(tickets.filter((ticket) => !fresh.has(ticket)));
    const found = new Map<string, SecurityEvent | undefined>();
    if (wanted.size > 0) {
      const boxIds = [...new Set([...wanted].map(boxOf))];
      for await (const document of this.boxes.find({ _id: { $in: boxIds } })) {
        const box = unpack(document.box) as Box;
        const events = fromEventColumns(box.events);
        box.tickets.forEach((ticket, row) => wanted.has(ticket) && found.set(ticket, events[row]));
      }
    }
    return (ticket) => fresh.get(ticket) ?? found.get(ticket);
  }
}
