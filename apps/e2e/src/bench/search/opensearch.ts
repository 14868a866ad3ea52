import { portionsOf, type RawBatch, type SecurityEvent } from '@guardianx/contracts';
import { parseBatch } from '@guardianx/ingestion/stages';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CleanUp } from '../clean-up';
import { whole } from '../report';
import { rawBatches, type Corpus } from './corpus';
import { storeFolder, type Surroundings } from './folders';
import { startOpenSearch } from './opensearch-server';

const bulkEvents = 5000;

const definition = {
  settings: {
    number_of_shards: 1,
    number_of_replicas: 0,
    codec: 'best_compression',
    refresh_interval: '5s',
    'requests.cache.enable': false,
  },
  mappings: {
    date_detection: false,
    dynamic_templates: [
      { addresses: { match_pattern: 'regex', match: '(.*_)?ip', mapping: { type: 'ip' } } },
      { texts: { match_mapping_type: 'string', mapping: { type: 'keyword' } } },
    ],
    properties: {
      timestamp: { type: 'date' },
      receivedAt: { type: 'date' },
      message: { type: 'text', norms: false },
      rawLog: { type: 'keyword', index: false, doc_values: false },
      // It repeats what is in `fields`.
      details: { type: 'object', enabled: false },
    },
  },
};

/** A dot would make `host.name` an object, which a sender's own `host` could not stand beside. */
const keyOf = (field: string) => field.replaceAll('.', '_');
export const pathOf = (field: string): string => `fields.${keyOf(field)}`;

function bulkLines({ id, fields, ...event }: SecurityEvent): string {
  const renamed = Object.entries(fields).map(([name, value]) => [keyOf(name), value] as const);
  const document = { ...event, fields: Object.fromEntries(renamed) };
  return `${JSON.stringify({ index: { _id: id } })}\n${JSON.stringify(document)}\n`;
}

export interface SearchAnswer {
  timed_out: boolean;
  hits: { hits: { _id: string; _source: { timestamp: string } }[] };
  aggregations?: { values: { buckets: { key: string; doc_count: number }[] } };
}

interface Stats {
  _all: { primaries: { merges: { current: number } } };
}

interface Segments {
  indices: {
    events: {
      shards: { 0: [{ segments: Record<string, { size_in_bytes: number; search: boolean }> }] };
    };
  };
}

/** A running OpenSearch with one index, which holds a corpus. */
export class OpenSearch {
  private constructor(
    private readonly url: string,
    readonly pid: number,
  ) {}

  static async empty(folder: string, cleanUp: CleanUp): Promise<OpenSearch> {
    const index = await OpenSearch.start(folder, cleanUp);
    await index.call('PUT', '', JSON.stringify(definition));
    return index;
  }

  static async open(corpus: Corpus, surroundings: Surroundings): Promise<OpenSearch> {
    const folder = await storeFolder(`opensearch-${corpus.events}`, surroundings);
    if (folder.isLoaded) return OpenSearch.start(folder.path, surroundings.cleanUp);
    const index = await OpenSearch.empty(folder.path, surroundings.cleanUp);
    console.error(`Indexing ${whole(corpus.events)} events in OpenSearch`);
    await index.add(rawBatches(corpus));
    await folder.markLoaded();
    return index;
  }

  private static async start(folder: string, cleanUp: CleanUp): Promise<OpenSearch> {
    const { url, pid } = await startOpenSearch(folder, cleanUp);
    return new OpenSearch(url, pid);
  }

  /** Parses the logs here and indexes the events, two requests at a time, until they are searchable. */
  async add(batches: Iterable<RawBatch>): Promise<void> {
    const requests = portionsOf(batches, ({ logs }) => logs.length, bulkEvents);
    const sender = async () => {
      for (const request of requests) {
        const body = request.flatMap(parseBatch).map(({ event }) => bulkLines(event));
        const path = '/_bulk?filter_path=items.*.error';
        const { items } = await this.call<{ items?: object[] }>('POST', path, body.join(''));
        if (items) throw new Error(`OpenSearch refused an event: ${JSON.stringify(items[0])}`);
      }
    };
    await Promise.all([sender(), sender()]);
    await this.call('POST', '/_refresh');
  }

  async search(request: object): Promise<SearchAnswer> {
    return this.call('POST', '/_search', JSON.stringify({ track_total_hits: false, ...request }));
  }

  async count(query: object): Promise<number> {
    return (await this.call<{ count: number }>('POST', '/_count', JSON.stringify({ query }))).count;
  }

  /** The segments that a search reads, after a flush and once merges have settled. */
  async diskBytes(): Promise<number> {
    for (let before = -1; ;) {
      await this.call('POST', '/_flush');
      await this.call('POST', '/_refresh');
      const { merges } = (await this.call<Stats>('GET', '/_stats'))._all.primaries;
      // The store's own size also counts files that a merge has replaced, until they are deleted.
      const [shard] = (await this.call<Segments>('GET', '/_segments')).indices.events.shards[0];
      const searched = Object.values(shard.segments).filter(({ search }) => search);
      const bytes = searched.reduce((total, segment) => total + segment.size_in_bytes, 0);
      if (merges.current === 0 && bytes === before) return bytes;
      before = bytes;
      await sleep(2000);
    }
  }

  private async call<Answer>(method: string, path: string, body?: string): Promise<Answer> {
    // Over loopback, compressing an answer would only cost it time.
    const headers = { 'content-type': 'application/json', 'accept-encoding': 'identity' };
    const response = await fetch(`${this.url}/events${path}`, { method, headers, body });
    if (response.ok) return (await response.json()) as Answer;
    throw new Error(`OpenSearch answered ${response.status}: ${await response.text()}`);
  }
}
