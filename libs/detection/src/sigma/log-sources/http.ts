import type { SecurityEvent } from '@guardianx/contracts';
import type { FieldReader } from '../../predicates/field';
import { everyOf, firstOf, textOf, type Mapping } from './readers';

function urlOf({ fields }: SecurityEvent): string | undefined {
  const whole = textOf(
    fields['url.original'] ?? fields['url.full'] ?? fields['c-uri'] ?? fields['cs-uri'],
  );
  const path = textOf(fields['cs-uri-stem'] ?? fields['url.path']);
  const query = textOf(fields['cs-uri-query'] ?? fields['url.query']) ?? '-';
  return whole ?? (query === '-' ? path : path && `${path}?${query}`);
}

const urlShape =
  /^(?:\w+:\/\/(?:[^/?#@]*@)?(?<host>[^/?#:]*)[^/?#]*)?(?<target>(?<path>[^?#]*)(?:\?(?<query>.*))?)/s;
const urlPart = (part: 'host' | 'target' | 'path' | 'query') => (event: SecurityEvent) =>
  urlShape.exec(urlOf(event) ?? '')?.groups?.[part] || undefined;

/** Web logs write a dash for what a request did not have. */
export const withoutDash =
  (read: FieldReader): FieldReader =>
  (event) => {
    const value = read(event);
    return value === '-' ? undefined : value;
  };

export const queryOf = firstOf([
  withoutDash(({ fields }) => fields['cs-uri-query'] ?? fields['c-uri-query']),
  urlPart('query'),
]);

/** Some rules expect the host in a URL, and others expect none. */
const urlOrTarget = everyOf([urlOf, urlPart('target')]);
/** Many rules look for the path in the query. */
const queryOrUrl = everyOf([queryOf, urlOrTarget]);

/** IIS writes a plus for each space, and rules are written for either. */
const userAgent: FieldReader = ({ fields }) => {
  const written = textOf(fields['cs(User-Agent)']);
  if (written?.includes('+')) return [written, written.replaceAll('+', ' ')];
  return written ?? fields['user_agent.original'];
};
const referrer = 'cs(Referer) http.request.referrer';

export const http: Mapping = {
  'c-ip': 'source.ip',
  'c-uri': urlOrTarget,
  'cs-uri': urlOrTarget,
  'c-uri-stem': urlPart('path'),
  'cs-uri-stem': urlPart('path'),
  'c-uri-query': queryOrUrl,
  'cs-uri-query': queryOrUrl,
  'c-uri-extension': (event) => /\.(\w+)$/.exec(urlPart('path')(event) ?? '')?.[1],
  'c-useragent': userAgent,
  'cs-user-agent': userAgent,
  'cs-referer': referrer,
  'cs-referrer': referrer,
  'cs-host': firstOf([({ fields }) => fields['url.domain'], urlPart('host')]),
  'r-dns': 'url.domain destination.domain',
  'cs-method': 'http.request.method',
  'cs-version': 'http.version',
  'cs-username': 'user.name',
  'cs-cookie': 'cs(Cookie) http.request.headers.cookie',
  'cs-content-type': 'http.request.mime_type',
  'cs-bytes': 'http.request.bytes',
  'sc-bytes': 'http.response.body.bytes',
  'sc-status': 'http.response.status_code',
};
