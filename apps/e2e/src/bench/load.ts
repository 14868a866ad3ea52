import { routes, type Reply } from '@guardianx/contracts';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Settings {
  events: number;
  /** Events in a request. */
  batch: number;
  /** Requests under way at once. */
  senders: number;
}

export async function send(url: string, apiKey: string, body: Buffer): Promise<void> {
  for (;;) {
    const response = await fetch(url + routes.ingest.path, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
      body: body as Buffer<ArrayBuffer>,
    });
    const text = await response.text();
    if (response.status === 429 || response.status === 503) {
      await sleep(Number(response.headers.get('retry-after') ?? 1) * 1000);
      continue;
    }
    if (response.ok && (JSON.parse(text) as Reply<typeof routes.ingest>).rejected.length === 0) {
      return;
    }
    throw new Error(`Ingestion answered ${response.status}: ${text.slice(0, 300)}`);
  }
}

/** Sends the bodies in order, as fast as they are taken, with `senders` requests under way. */
export async function sendAll(
  url: string,
  apiKey: string,
  bodies: Buffer[],
  senders: number,
): Promise<void> {
  const queue = bodies.values();
  const sender = async () => {
    for (const body of queue) await send(url, apiKey, body);
  };
  await Promise.all(Array.from({ length: senders }, sender));
}
