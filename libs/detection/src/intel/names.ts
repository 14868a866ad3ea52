import { addressOf } from './networks';

const domainShape = /^(?:[a-z0-9_-]{1,63}\.)*(?:[a-z]{2,63}|xn--[a-z0-9-]{1,59})$/;
const longestDomain = 253;
const hashShape = /^(?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64}|[0-9a-f]{128})$/i;

const hasScheme = (text: string): boolean => /^[a-z][a-z0-9+.-]{0,20}:\/\//i.test(text);

export const hashOf = (text: string): string | undefined =>
  hashShape.test(text) ? text.toLowerCase() : undefined;

export const withoutPort = (text: string): string =>
  /^\[([^\]]+)\](?::\d{1,5})?$/.exec(text)?.[1] ?? /^([^:/]+):\d{1,5}$/.exec(text)?.[1] ?? text;

/** A URL's parser would take `7` for a host, and an email address for credentials and a host. */
function startsWithHost(text: string): boolean {
  const host = withoutPort(text.split(/[/?#]/, 1).join());
  return !/\s/.test(text) && (domainOf(host) ?? addressOf(host)) !== undefined;
}

/** With no credentials and no fragment. One that names no scheme is taken for HTTP. */
export function urlOf(text: string): URL | undefined {
  const url = hasScheme(text)
    ? URL.parse(text)
    : startsWithHost(text)
      ? URL.parse(`http://${text}`)
      : null;
  if (!url?.hostname) return undefined;
  if (url.username || url.password) url.username = url.password = '';
  if (text.includes('#')) url.hash = '';
  if (url.hostname.endsWith('.')) url.hostname = url.hostname.slice(0, -1);
  return url;
}

/** A name of two labels or more, in lower case and Punycode, with no final dot. */
export function domainOf(text: string): string | undefined {
  if (text.length > longestDomain + 1) return undefined;
  const isInternational = /[^\0-\x7f]/.test(text) && !/[\s/\\:@?#]/.test(text);
  const ascii = isInternational
    ? (URL.parse(`http://${text}`)?.hostname ?? '')
    : text.toLowerCase();
  const name = ascii.endsWith('.') ? ascii.slice(0, -1) : ascii;
  return name.includes('.') && domainShape.test(name) ? name : undefined;
}

/** A domain, and then each of its parents short of the top level. */
export function withParents(domain: string): string[] {
  const names: string[] = [];
  for (let at = 0, dot; (dot = domain.indexOf('.', at)) >= 0; at = dot + 1)
    names.push(domain.slice(at));
  return names;
}
