import type { Severity } from '@guardianx/contracts';

export interface TestLog {
  message: string;
  severity: Severity;
  category: string;
}

const syslogLevels = { critical: 2, high: 3, medium: 4, low: 5, informational: 6 };
const userFacility = 8;
/** CEF and LEEF count severity up to ten. */
const scores = { critical: 10, high: 8, medium: 5, low: 3, informational: 0 };
const device = 'GuardianX|Test Utilities|1|test';

const cefValue = (text: string) =>
  text.replace(/[\\=]/g, '\\$&').replaceAll('\r', '\\r').replaceAll('\n', '\\n');

function cef({ message, severity, category }: TestLog): string {
  const extension = `${category && `cat=${cefValue(category)} `}msg=${cefValue(message)}`;
  return `CEF:0|${device}|Test log|${scores[severity]}|${extension}`;
}

/** LEEF cannot escape its delimiter, but a log may choose one: the first that its text lacks. */
function leef({ message, severity, category }: TestLog): string {
  const used = new Set(message + category);
  let code = used.has('^') ? 0xa1 : 0x5e;
  while (used.has(String.fromCharCode(code))) code++;
  const delimiter = String.fromCharCode(code);
  const attributes = Object.entries({ sev: String(scores[severity]), cat: category, msg: message })
    .filter(([, value]) => value !== '')
    .map(([key, value]) => `${key}=${value.replaceAll('=', '\\=')}`);
  const named = delimiter === '^' ? '^' : `x${code.toString(16)}`;
  return `LEEF:2.0|${device}|${named}|${attributes.join(delimiter)}`;
}

/** How to write a log in each format, and what of it the format has a place for. */
export const composers = {
  json: {
    carries: ['severity', 'category'],
    write: ({ message, severity, category }) =>
      JSON.stringify({ message, severity, category: category || undefined }),
  },
  cef: { carries: ['severity', 'category'], write: cef },
  leef: { carries: ['severity', 'category'], write: leef },
  syslog: {
    carries: ['severity'],
    write: ({ message, severity }) =>
      `<${userFacility + syslogLevels[severity]}>1 - - guardianx - - - ${message}`,
  },
  raw: { carries: [], write: ({ message }) => message },
} satisfies Record<string, { carries: (keyof TestLog)[]; write: (log: TestLog) => string }>;

export type ComposedFormat = keyof typeof composers;
