import type { LogSource, SecurityEvent } from '@guardianx/contracts';
import { memoized } from './memo';
import { impliedByProduct, productByDataset, servicesByValue, servicesOfProgram } from './products';
import { textOf } from './readers';
import { signsOf, type Signs } from './signs';
import { windowsCategories, windowsServices } from './windows';

/** A rule's log source, in lower case. */
export interface Scope extends LogSource {
  key: string;
}

/** The log sources that an event belongs to. Events of one kind share the object. */
export interface Kind {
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
  products,
  categories,
  services,
});

const windowsKind = memoized((id: number, channel: string, provider: string, eventType: string) => {
  const services = windowsServices(channel, provider);
  const categories = windowsCategories(services, id, eventType);
  if (provider === 'Linux-Sysmon') return kindWith(['linux'], categories, ['sysmon']);
  if (channel === 'RPCFW') return kindWith(['rpc_firewall'], ['application'], services);
  return kindWith(['windows'], categories, services);
});

const vendorKind = memoized((product: string, ...services: string[]) =>
  kindWith([product], [], services),
);

const trafficCategories = ['webserver', 'proxy', 'dns', 'firewall'];

const kindOfSigns = memoized((...[sourceType, system, traffic, activity, writer]: Signs) => {
  // Each word of `zeek:dns` or `proxy` may be a product, a category or a service.
  const [first = '', ...rest] = sourceType.toLowerCase().split(':');
  const { category, services: usual = [] } = impliedByProduct.get(first) ?? {};
  const words = [first, ...rest, ...(first === 'zeek' && writer ? [writer] : [])];
  const categories = [...words, category, activity].filter((name): name is string => !!name);
  const services = [...words, ...(rest.length === 0 ? usual : [])];

  if (!trafficCategories.includes(traffic)) services.push(traffic);
  else if (!words.some((word) => trafficCategories.includes(word))) categories.push(traffic);
  if (impliedByProduct.has(first)) return kindWith([first], categories, services);

  if (system === 'cisco') return kindWith(['cisco'], categories, ['syslog']);
  if (system === 'syslog') services.push('syslog', ...servicesOfProgram(writer.toLowerCase()));
  if (system === 'auditd') services.push('auditd');
  const product = system === 'syslog' || system === 'auditd' ? 'linux' : system;
  return kindWith([first, product], categories, services);
});

/** What a record is known to be wins over what its source is said to send. */
export function kindOf(event: SecurityEvent): Kind {
  const { fields } = event;
  const id = fields['winlog.event_id'];
  if (typeof id === 'number') {
    return windowsKind(
      id,
      textOf(fields['winlog.channel']) ?? '',
      textOf(fields['winlog.provider_name']) ?? '',
      (id === 12 && textOf(fields['winlog.event_data.EventType'])) || '',
    );
  }
  const named = productByDataset.get(fields['event.dataset']);
  if (!named) return kindOfSigns(...signsOf(event));
  const shown = (servicesByValue[named[0]] ?? []).flatMap(([field, values, ...services]) =>
    values.test(String(fields[field] ?? '')) ? services : [],
  );
  return vendorKind(...named, ...shown);
}
