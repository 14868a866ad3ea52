import type { SecurityEvent } from '@guardianx/contracts';
import { isMap } from '../yaml';
import { isWindows } from './readers';

/**
 * Parsers keep no field for a null, an object, an empty pair or empty Windows data, and Sigma tells those from a
 * field that is not there. This is what the log itself says of a field that its event lacks.
 */
export interface Absence {
  exists: boolean;
  isNull: boolean;
  isEmpty: boolean;
}

const missing: Absence = { exists: false, isNull: true, isEmpty: false };
const nothing: Absence = { exists: true, isNull: true, isEmpty: false };
const structure: Absence = { exists: true, isNull: false, isEmpty: false };
const emptyText: Absence = { exists: true, isNull: false, isEmpty: true };
/** Windows' XML, like `key=`, has one way to write a null and an empty text. */
const blank: Absence = { exists: true, isNull: true, isEmpty: true };
/** Winlogbeat and NXLog leave out what is blank. */
const unknown: Absence = { exists: false, isNull: true, isEmpty: true };

/** What a dotted name leads to in JSON, whose keys may hold dots of their own. */
function nodesAt(node: unknown, name: string): unknown[] {
  if (Array.isArray(node)) return node.flatMap((item) => nodesAt(item, name));
  return Object.entries(isMap(node) ? node : {}).flatMap(([key, child]) => {
    if (key === name) return [child];
    return name.startsWith(`${key}.`) ? nodesAt(child, name.slice(key.length + 1)) : [];
  });
}

function absenceInJson(text: string, name: string): Absence {
  try {
    // A syslog header may come first.
    const nodes = nodesAt(JSON.parse(text.slice(text.indexOf('{'))), name);
    return nodes.length === 0 ? missing : nodes.flat().some(isMap) ? structure : nothing;
  } catch {
    // The JSON came inside something else.
    return missing;
  }
}

const pairFormats = new Set(['key-value', 'cef', 'leef']);

/** A quoted text is taken whole, so that what looks like a pair inside it is passed over. */
const quotedOrEmptyPair = /"(?:\\.|[^"\\])*"?|(?<![^\s|,;^])([^\s|,;^="]+)=(""|''|)(?![^\s,;^])/g;

function absenceInPairs(text: string, name: string): Absence {
  for (const [, key, quotes] of text.matchAll(quotedOrEmptyPair))
    if (key === name) return quotes ? emptyText : blank;
  return missing;
}

export function absenceOf(name: string, category?: string): (event: SecurityEvent) => Absence {
  const lastPart = name.slice(name.lastIndexOf('.') + 1);
  // Of Sysmon's names, this alone can be blank in Security 4688, which has few of the others.
  const isSysmonOnly = category === 'process_creation' && name !== 'CommandLine';
  // A web log has one way to write an empty user agent and a missing one.
  const isUserAgent = name === 'c-useragent' || name === 'cs-user-agent';
  return (event) => {
    const { rawLog, format, fields } = event;
    if (isWindows(event)) {
      const marks = [`"${lastPart}"`, `'${lastPart}'`, `<${lastPart}>`, `<${lastPart}/`];
      if (marks.some((mark) => rawLog.includes(mark))) return blank;
      if (isSysmonOnly && fields['winlog.event_id'] === 4688) return missing;
      return rawLog.includes('"winlog') || rawLog.includes('"SourceName"') ? unknown : missing;
    }
    if (isUserAgent && (fields['cs(User-Agent)'] === '-' || fields[name] === '-')) return unknown;
    if (isUserAgent && format === 'access-log' && /" "-?"/.test(rawLog)) return unknown;
    if (!rawLog.includes(lastPart)) return missing;
    if (format === 'json') return absenceInJson(rawLog, name);
    return pairFormats.has(format) ? absenceInPairs(rawLog, name) : missing;
  };
}
