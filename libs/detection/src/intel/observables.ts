import type { Fields, SecurityEvent } from '@guardianx/contracts';
import { addressOf } from './networks';

/** The last words of the names under which ECS and senders keep addresses, names, URLs and hashes. */
const lastWords = [
  'ips?|ipv[46]|addr|address(?:es)?|src|dst|orig_h|resp_h|forwarded_for',
  'domain|host|hostname|fqdn|sni|server_name|query|qname|query_?name|rrname|question\\.name',
  'answers?|answers\\.data|rdata',
  'url|uri|url\\.(?:original|full|path)|referr?er',
  'hash|md5|sha1|sha256|sha512',
];
const observedName = new RegExp(`(?:${lastWords.join('|')})$`, 'i');
/** About the log's way here, or about an account, or a verdict that was made elsewhere. */
const otherName =
  /^(?:log|agent|observer|shipper|threat|sender\.threat)\.|(?:user|group)\.(?:\w+\.)?domain$|^url\.query$/;

const verdicts = new Map<string, boolean>();
const [mostNames, longestName] = [10_000, 128];

function isObserved(name: string): boolean {
  let verdict = verdicts.get(name);
  if (verdict !== undefined) return verdict;
  if (name.length > longestName) return false;
  verdict = observedName.test(name) && !otherName.test(name);
  if (verdicts.size >= mostNames) verdicts.clear();
  verdicts.set(name, verdict);
  return verdict;
}

const siteFields = ['url.domain', 'destination.domain', 'cs-host', 'hostname', 'host'];

/** Web servers and some proxies log a path, and the site beside it. */
function withSite(path: string, fields: Fields): string | undefined {
  const site = siteFields.map((name) => fields[name]).find((value) => typeof value === 'string');
  return site === undefined ? undefined : `http://${site}${path}`;
}

const readOfText = 4096;
const tokenShape =
  /\b(?:https?|ftp):\/\/[^\s"'<>]+|(?<![\w-])(?:[\w-]+|:)(?:(?:\.|::?)[\w-]+)+|\b\w{32,}/gi;

/** A token may be `outside:192.0.2.1`, an address with half an arrow, or a URL with the end of its sentence. */
function piecesOf(token: string): string[] {
  if (token.includes('://')) return [token.replace(/[.,;:!)\]}]{1,4}$/, '')];
  const word = token.endsWith('-') ? token.slice(0, -1) : token;
  return !word.includes(':') || addressOf(word) !== undefined ? [word] : word.split(':');
}

export type OnObservable = (field: string, text: string) => void;

/** Calls `visit` with each text of an event that may be an address, a domain, a URL or a hash. */
export function visitObservables(event: SecurityEvent, visit: OnObservable): void {
  const { fields, format } = event;
  let hasAny = false;
  for (const name in fields) {
    if (!isObserved(name)) continue;
    const value = fields[name];
    for (const item of Array.isArray(value) ? value : [value]) {
      if (typeof item !== 'string') continue;
      const text = item.startsWith('/') ? withSite(item, fields) : item;
      if (text !== undefined) visit(name, text);
      hasAny = true;
    }
  }

  // Where a parser knows what happened, its fields are surer than words that a stranger may have typed.
  const isProse = format === 'raw' || format === 'syslog' || !hasAny;
  if (!isProse || fields['event.action'] !== undefined) return;
  for (const token of event.message.slice(0, readOfText).match(tokenShape) ?? [])
    for (const piece of piecesOf(token)) visit('message', piece);
}
