import type { LogSource, SecurityEvent } from '@guardianx/contracts';
import { valuesOf } from '../../matcher/expression';
import {
  categoryByClass,
  impliedByProduct,
  productByDataset,
  servicesByValue,
  servicesOfProgram,
} from './products';
import { windowsCategories, windowsOriginOf, windowsServices, type WindowsOrigin } from './windows';

/** A rule's log source, in lower case. */
export interface Scope extends LogSource {
  key: string;
}

/** The log sources that an event belongs to. */
export interface Kind {
  /** The same for kinds that are the same. */
  key: string;
  products: string[];
  categories: string[];
  services: string[];
}

/** Undefined for a log source that names nothing, and so takes in every event. */
export function scopeOf({ product, category, service }: LogSource = {}): Scope | undefined {
  if (!product && !category && !service) return undefined;
  const names = [product, category, service].map((name) => name?.toLowerCase());
  return { key: names.join('\n'), product: names[0], category: names[1], service: names[2] };
}

export const fits = (kind: Kind, { product, category, service }: Scope): boolean =>
  (product === undefined || kind.products.includes(product)) &&
  (category === undefined || kind.categories.includes(category)) &&
  (service === undefined || kind.services.includes(service));

const kindWith = (products: string[], categories: string[], services: string[]): Kind => ({
  key: JSON.stringify([products, categories, services]),
  products,
  categories,
  services,
});

/** Remembers its results under a few values, which must be all that they depend on. */
class KindCache {
  private root: Branch = { next: new Map() };
  private size = 0;

  get(keys: unknown[], make: () => Kind): Kind {
    // Senders choose some of the keys.
    if (this.size > 5000) [this.root, this.size] = [{ next: new Map() }, 0];
    let branch = this.root;
    for (const key of keys) {
      let next = branch.next.get(key);
      if (!next) {
        branch.next.set(key, (next = { next: new Map() }));
        this.size++;
      }
      branch = next;
    }
    return (branch.kind ??= make());
  }
}
interface Branch {
  next: Map<unknown, Branch>;
  kind?: Kind;
}
const cache = new KindCache();

function windowsKind(origin: WindowsOrigin): Kind {
  const services = windowsServices(origin);
  const categories = windowsCategories(origin, services);
  if (origin.provider === 'Linux-Sysmon') return kindWith(['linux'], categories, ['sysmon']);
  if (origin.channel === 'RPCFW') return kindWith(['rpc_firewall'], ['application'], services);
  return kindWith(['windows'], categories, services);
}

function vendorKind({ fields }: SecurityEvent, product: string, services: string[]): Kind {
  const more = (servicesByValue[product] ?? [])
    .filter(([field, values]) => values.test(String(fields[field] ?? '')))
    .map(([, , service]) => service);
  const all = [...services, ...more];
  return cache.get(['vendor', product, ...all], () => kindWith([product], [], all));
}

/** What a log shows of itself, where no parser knows its vendor. */
interface Signs {
  sourceType: string;
  /** `auditd`, `syslog` for a Unix host's, or the operating system that an agent names. */
  system: string;
  program: string;
  /** The categories that its fields show, whatever wrote it. */
  traffic: string;
  /** The category of what an endpoint did. */
  activity: string;
  /** Zeek's name for the log. */
  path: string;
}

const shortText = (value: unknown) => (typeof value === 'string' ? value.slice(0, 100) : '');

function systemOf({ format, fields, sourceType }: SecurityEvent): string {
  if (fields['event.module'] === 'auditd') return 'auditd';
  if (fields['observer.vendor'] !== undefined) return '';
  if (format === 'syslog' || fields._TRANSPORT !== undefined) return 'syslog';
  if (format === 'raw' && sourceType === 'linux-syslog') return 'syslog';
  return shortText(fields['host.os.type']);
}

function trafficOf({ fields, format }: SecurityEvent): string {
  if (format === 'access-log') {
    if (fields['http.response.status_code'] === undefined) return 'errors';
    // A request to a proxy names the whole URL. A scanner's to a web server may too.
    return /^\w+:\/\/|^[\w.-]+:\d+$/.test(shortText(fields['url.original']))
      ? 'proxy'
      : 'webserver';
  }
  if (fields['dns.question.name'] !== undefined) return 'dns';
  const type = fields['event.type'];
  const isJudged = type === 'allowed' || type === 'denied';
  if (fields['url.original'] !== undefined && fields['observer.vendor'] !== undefined)
    return 'proxy';
  return isJudged && fields['destination.ip'] !== undefined ? 'firewall' : '';
}

function activityOf({ fields }: SecurityEvent): string {
  for (const category of valuesOf(fields['event.category'])) {
    for (const type of valuesOf(fields['event.type'])) {
      const found = categoryByClass.get(`${String(category)} ${String(type)}`);
      if (found) return found;
    }
  }
  return '';
}

function signsOf(event: SecurityEvent): Signs {
  const { fields, sourceType } = event;
  const system = systemOf(event);
  const isEndpoint = system !== 'syslog' && (system !== '' || sourceType !== 'siem-generic');
  return {
    sourceType,
    system,
    program: system === 'syslog' ? shortText(fields['process.name']) : '',
    traffic: trafficOf(event),
    activity: isEndpoint ? activityOf(event) : '',
    path: shortText(fields._path),
  };
}

const trafficCategories = ['webserver', 'proxy', 'dns', 'firewall'];

function kindOfSigns({ sourceType, system, program, traffic, activity, path }: Signs): Kind {
  // Each word of `zeek:dns` or `proxy` may be a product, a category or a service.
  const given = sourceType.toLowerCase().split(/[:/]/);
  const [first = ''] = given;
  const implied = impliedByProduct.get(first);
  const words = given.length === 1 ? [first, ...(implied ?? [])] : given;
  const [products, categories, services] = [[first], [...words], [...words]];

  if (activity) categories.push(activity);
  if (traffic === 'errors') services.push('apache', 'nginx');
  else if (traffic && !given.some((word) => trafficCategories.includes(word)))
    categories.push(traffic);
  if (first === 'zeek' && path) services.push(path);
  if (implied) return kindWith(products, categories, services);

  if (program.startsWith('%')) return kindWith(['cisco'], categories, ['syslog']);
  if (system === 'syslog') services.push('syslog', ...servicesOfProgram(program.toLowerCase()));
  if (system === 'auditd') services.push('auditd');
  if (system) products.push(system === 'syslog' || system === 'auditd' ? 'linux' : system);
  return kindWith(products, categories, services);
}

/** What a record is known to be wins over what its source is said to send. */
export function kindOf(event: SecurityEvent): Kind {
  const { fields } = event;
  const dataset = fields['event.dataset'];
  if (dataset !== undefined) {
    const id = fields['winlog.event_id'];
    if (typeof id === 'number') {
      const origin = windowsOriginOf(fields, id);
      const { channel, provider, eventType } = origin;
      return cache.get([id, channel, provider, eventType], () => windowsKind(origin));
    }
    const [product, ...services] = productByDataset.get(dataset) ?? [];
    if (product) return vendorKind(event, product, services);
  }
  const signs = signsOf(event);
  const { sourceType, system, program, traffic, activity, path } = signs;
  return cache.get([null, sourceType, system, traffic, activity, path, program], () =>
    kindOfSigns(signs),
  );
}
