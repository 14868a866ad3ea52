import { routes } from '@guardianx/contracts';
import { eventually, type Client } from '@guardianx/testing';
import { ok } from 'node:assert';
import { patienceMs } from '../cluster/cluster';
import { guessingRule } from './numbered-traffic';

/** What the API shows of one source's traffic. */
export interface Outcome {
  /** Of every stored event, as often as it is stored. */
  numbers: number[];
  alerts: { id: string; guesser: string; count: number }[];
  /** The events in its anomaly baseline. */
  measured: number;
}

const metric = { entityType: 'host', metricName: 'numbered_events' } as const;

/** Makes the rule and the anomaly metric that count the traffic, and gives the rule's id. */
export async function watchTraffic(api: Client): Promise<string> {
  const { id } = await api.call(routes.createRule, { body: guessingRule });
  await api.call(routes.createAnomalySetting, {
    body: { ...metric, metric: { query: 'process.name:sshd' } },
  });
  await detect(api);
  return id;
}

async function detect(api: Client): Promise<void> {
  await eventually(async () => {
    ok((await api.call(routes.detectAnomalies)).complete, 'Anomaly detection did not finish');
  }, patienceMs);
}

async function numbersOf(api: Client, source: string): Promise<number[]> {
  const csv = await api.call(routes.exportEvents, { query: { source, field: ['process.pid'] } });
  return csv.trim().split('\n').slice(1).map(Number);
}

async function alertsOf(api: Client, source: string, ruleId: string): Promise<Outcome['alerts']> {
  const found: Outcome['alerts'] = [];
  for (let page = 1; ; page++) {
    const query = { ruleId, search: source, page, pageSize: 1000 };
    const { alerts, totalPages } = await api.call(routes.listAlerts, { query });
    for (const { id, group, count } of alerts)
      found.push({ id, guesser: group['source.ip'] ?? '', count });
    if (page >= totalPages) return found;
  }
}

async function measuredOf(api: Client, source: string): Promise<number> {
  const query = { ...metric, search: source };
  const [baseline] = (await api.call(routes.listBaselines, { query })).baselines;
  if (!baseline) return 0;
  const { timeSeriesData } = await api.call(routes.getBaseline, { query: { id: baseline.id } });
  return timeSeriesData.reduce((sum, { value }) => sum + value, 0);
}

/** Gives a reader of outcomes, once the baselines hold all that has been measured. */
export async function outcomes(
  api: Client,
  ruleId: string,
): Promise<(source: string) => Promise<Outcome>> {
  await detect(api);
  return async (source) => ({
    numbers: await numbersOf(api, source),
    alerts: await alertsOf(api, source, ruleId),
    measured: await measuredOf(api, source),
  });
}
