import type { Fields } from '@guardianx/contracts';
import { readIp, setEndpoint } from '../../address';
import { emptyReading, flagTime, type FormatReader } from '../../reading';
import { readTime } from '../../time/read-time';
import { setTyped } from '../../typed-fields';

const string = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
const tailShape = new RegExp(
  String.raw`^\] ${string} (\d{3}|-) (\d+|-)(?: ${string} ${string}(?: ${string})?)?`,
);
/** An optional virtual host, the client or a chain of them, the identd name, and the user. */
const headShapes = [
  /^(?:([\w.:[\]-]+) )??((?:[\w.:%-]+, ?)*[\w.:%-]+) - (.+) $/,
  /^(?:([\w.:[\]-]+) )?([\w.:%-]+) \S+ (\S+) $/,
];
const requestShape = /^([A-Z_-]+) (.+?)(?: HTTP\/([\d.]+))?$/;
const longestHead = 1024;

function setText(fields: Fields, name: string, value: string | undefined): void {
  if (value && value !== '-' && value !== '""')
    setTyped(fields, name, value.replace(/\\(["\\])/g, '$1'));
}

export function setRequest(fields: Fields, request: string): void {
  const [, method, target, version] = requestShape.exec(request) ?? [];
  if (target === undefined) return;
  const queryAt = target.includes('?') ? target.indexOf('?') : target.length;
  setText(fields, 'http.request.method', method);
  setText(fields, 'url.original', target);
  setText(fields, 'url.path', target.slice(0, queryAt));
  setText(fields, 'url.query', target.slice(queryAt + 1));
  setText(fields, 'http.version', version);
}

/** Apache's and nginx's common and combined formats. */
export const readAccessLog: FormatReader = (text, context) => {
  // A client chooses its user name, but the server escapes any quote in it.
  const timeEnd = text.indexOf('] "');
  if (timeEnd < 0 || timeEnd > longestHead) return undefined;
  const timeStart = text.lastIndexOf('[', timeEnd);
  const head = text.slice(0, Math.max(timeStart, 0));
  const [, site, clients, user] = headShapes[0]?.exec(head) ?? headShapes[1]?.exec(head) ?? [];
  const [, request, status, bytes, referrer, agent, forwarded] =
    tailShape.exec(text.slice(timeEnd)) ?? [];
  if (clients === undefined || request === undefined) return undefined;

  const reading = emptyReading('');
  const { fields } = reading;
  const written = text.slice(timeStart + 1, timeEnd);
  reading.time = readTime(written, context);
  if (reading.time === undefined) flagTime(fields, written);

  // Only the last address of a chain was seen by a proxy. The client may have made up the others.
  const chain = clients.split(',').map((client) => client.trim());
  setEndpoint(fields, 'source', chain.at(-1) ?? '');
  const claimed = chain.length > 1 ? clients : forwarded;
  const origin = readIp(claimed?.split(',', 1)[0]?.trim() ?? '');
  if (origin !== undefined) {
    fields['network.forwarded_ip'] = origin;
    setText(fields, 'http.request.headers.x_forwarded_for', claimed);
  }
  const [, domain, port] = /^(.+?)(?::(\d+))?$/.exec(site ?? '') ?? [];
  setText(fields, 'url.domain', domain);
  setText(fields, 'destination.port', port);
  setText(fields, 'user.name', user);
  setRequest(fields, request);
  setText(fields, 'http.response.status_code', status);
  setText(fields, 'http.response.body.bytes', bytes);
  setText(fields, 'http.request.referrer', referrer);
  setText(fields, 'user_agent.original', agent);

  const code = Number(status);
  fields['event.category'] = 'web';
  fields['event.type'] = 'access';
  if (code > 0) fields['event.outcome'] = code < 400 ? 'success' : 'failure';
  reading.category = 'Network Security';
  reading.severity = code >= 500 ? 'medium' : code >= 400 ? 'low' : 'informational';
  return reading;
};
