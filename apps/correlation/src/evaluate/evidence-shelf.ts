import { pack, unpack } from '@guardianx/platform/packing';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Db, type ClientSession, type Collection } from 'mongodb';
import { randomBytes } from 'node:crypto';

interface BoxDocument {
  _id: string;
  v: 1;
  expiresAt: Date;
  /** Packed `[ticket, event as JSON][]`. */
  events: Buffer;
}

const eventsPerBox = 256;
/** State expires by receipt and boxes by the clock, so boxes must also outlast an outage. */
const outageMs = 24 * 3600 * 1000;

const boxOf = (ticket: string) => ticket.slice(0, ticket.lastIndexOf('/'));

/** The events of one commit, each under a short ticket that a hit can carry in its place. */
export class FreshEvidence extends Map<string, string> {
  private readonly prefix = randomBytes(9).toString('base64url');

  ticketFor(evidence: string): string {
    const ticket = `${this.prefix}.${Math.floor(this.size / eventsPerBox)}/${this.size % eventsPerBox}`;
    this.set(ticket, evidence);
    return ticket;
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

  /** Stores those of the tickets that are fresh; the others are on the shelf already. */
  async keep(
    session: ClientSession,
    fresh: FreshEvidence,
    tickets: Set<string>,
    lifetimeMs: number,
  ): Promise<void> {
    const boxes = new Map<string, [string, string][]>();
    for (const entry of fresh) {
      if (!tickets.has(entry[0])) continue;
      const box = boxes.get(boxOf(entry[0])) ?? [];
      box.push(entry);
      boxes.set(boxOf(entry[0]), box);
    }
    if (boxes.size === 0) return;
    const expiresAt = new Date(Date.now() + lifetimeMs + outageMs);
    await this.boxes.insertMany(
      [...boxes].map(([_id, events]) => ({ _id, v: 1, expiresAt, events: pack(events) })),
      { session },
    );
  }

  /** Gives the event for each ticket that has not expired. */
  async redeem(
    fresh: FreshEvidence,
    tickets: string[],
  ): Promise<(ticket: string) => string | undefined> {
    const wanted = new Set(tickets.filter((ticket) => !fresh.has(ticket)));
    const found = new Map<string, string>();
    if (wanted.size > 0) {
      for await (const { events } of this.boxes.find({
        _id: { $in: [...new Set([...wanted].map(boxOf))] },
      })) {
        for (const [ticket, event] of unpack(events) as [string, string][])
          if (wanted.has(ticket)) found.set(ticket, event);
      }
    }
    return (ticket) => fresh.get(ticket) ?? found.get(ticket);
  }
}
