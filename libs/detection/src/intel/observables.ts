import type { Fields, SecurityEvent } from '@guardianx/contracts';
import { urlsIn, visitTokens } from './tokens';

/** The last words of the names under which ECS and senders keep addresses, names, URLs and hashes. */
const lastWords = [
  'ips?|ipv[46]|addr|address(?:es|v[46])?|src|dst|dest|orig_h|resp_h|forwarded[_-]?for|xff',
  'domain|host|hostname|fqdn|sni|server_name|query|qname|query_?name|rrname|question\\.name',
  'answers?|answers\\.data|rdata',
  'url|uri|url\\.(?:original|full|path)|referr?er',
  'hash|(?:md5|sha1|sha256|sha512)(?:sum)?',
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

/** As `http.hostname` is to `http.url`, and `ClientRequestHost` to `ClientRequestURI`. */
function siblingsOf(name: string): string[] {
  const stem = /^(.+)ur[il]$/i.exec(name)?.[1];
  return stem === undefined ? [] : [`${stem}hostname`, `${stem}host`, `${stem}Host`];
}

/** Web servers and some proxies log a path, and the site beside it. */
function withSite(name: string, path: string, fields: Fields): string | undefined {
  const site = [...siblingsOf(name), ...siteFields]
    .map((other) => fields[other])
    .find((value) => typeof value === 'string');
  return site === undefined ? undefined : `http://${site}${path}`;
}

/** As each proxy adds to `X-Forwarded-For`. */
const addressList = /^[\da-f.:]+(?:, ?[\da-f.:]+){1,31}$/i;

/** Most loggers name their own machine in every record, whatever its message is about. */
const isOwnMachine = (name: string) =>
  name === 'host' || name === 'hostname' || name.startsWith('host.');

const scriptFields = ['process.command_line', 'powershell.file.script_block_text'];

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
      hasAny ||= !isOwnMachine(name);
      const text = item.startsWith('/') ? withSite(name, item, fields) : item;
      if (text === undefined) continue;
      if (!text.includes(',') || !addressList.test(text)) visit(name, text);
      else for (const address of text.split(/, ?/)) visit(name, address);
    }
  }

  // Only URLs, since most other dotted words of a command are files and versions.
  for (const name of scriptFields) {
    const script = fields[name];
    if (typeof script === 'string') for (const url of urlsIn(script)) visit(name, url);
  }

  // Where a parser knows what happened, its fields are surer than words that a stranger may have typed.
  const isProse = format === 'raw' || format === 'syslog' || !hasAny;
  if (!isProse || fields['event.action'] !== undefined) return;
  visitTokens(event.message, (token) => visit('message', token));
}
