import { routes, type AlertSummary, type Body } from '@guardianx/contracts';
import { eventually, type Instance } from '@guardianx/testing';
import { randomUUID } from 'node:crypto';

export const source = 'fault-test';

const start = Date.parse('2026-03-14T09:00:00Z');

/** An sshd line at `second`. Its process id tells it from every other line. */
export function sshdLine(id: number, second: number, message: string): string {
  return `<38>1 ${new Date(start + second * 1000).toISOString()} web-1 sshd ${id} - - ${message}`;
}

export const failure = (id: number, second: number, user: string, ip: string): string =>
  sshdLine(id, second, `Failed password for ${user} from ${ip} port 50000 ssh2`);

export const failureRule = (threshold: number, seconds: number, field: string) =>
  ({
    name: `${threshold} failures by ${field}`,
    description: 'Failed passwords within a window.',
    severity: 'high',
    timeWindowSeconds: seconds,
    requiredPatterns: [{ fieldName: 'message', operation: 'contains', value: 'Failed password' }],
    detectionLogic: { operator: 'FREQUENCY', timeWindowSeconds: seconds, threshold },
    groupBy: [field],
  }) satisfies Partial<Body<typeof routes.createRule>>;

export const batch = (logs: string[]) =>
  ({ source, sourceType: 'linux-syslog', format: 'syslog', logs }) as const;

/** Sends as a careful shipper does: again and again, under one key, until it is accepted. */
export async function deliver(
  app: Instance,
  logs: string[],
  key: string = randomUUID(),
): Promise<void> {
  const headers = { 'idempotency-key': key };
  await eventually(() => app.call(routes.ingest, { body: batch(logs), headers }), 90_000);
}

const everything = { source, from: '2000-01-01', to: '2100-01-01' };

export async function storedCount(app: Instance): Promise<number> {
  return (await app.call(routes.listEvents, { query: { ...everything, pageSize: 1 } })).total;
}

/** The raw text of every stored event, sorted. */
export async function storedLines(app: Instance): Promise<string[]> {
  const lines: string[] = [];
  for (let page = 1; ; page++) {
    const query = { ...everything, page, pageSize: 1000 };
    const { logs, totalPages } = await app.call(routes.listEvents, { query });
    lines.push(...logs.map(({ rawLog }) => rawLog));
    if (page >= totalPages) return lines.sort();
  }
}

export async function alertsOf(app: Instance, ruleId: string): Promise<AlertSummary[]> {
  return (await app.call(routes.listAlerts, { query: { ruleId, pageSize: 1000 } })).alerts;
}
