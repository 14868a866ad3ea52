import { formatReaders } from '.';
import { writesOnlyProse } from '../programs';
import type { ParseContext, Reading } from '../reading';
import { nest } from './nest';
import { readRaw } from './raw';

/** A shipper's JSON may hold syslog, which may hold CEF. */
const deepest = 3;

/** Reads a log and whatever it carries. The reading's `format` is that of the innermost record. */
export function readLog(text: string, context: ParseContext): Reading {
  const reading = context.format === 'raw' ? undefined : detect(text, context, true, 1);
  return reading ?? readRaw(text, context);
}

function detect(
  text: string,
  context: ParseContext,
  maybeSyslog: boolean,
  depth: number,
): Reading | undefined {
  for (const { format, read } of readersFor(context)) {
    const reading = maybeSyslog || format !== 'syslog' ? read(text, context) : undefined;
    if (!reading) continue;
    reading.format ??= format;
    return reading.unread && depth < deepest
      ? open(reading, reading.unread, context, depth)
      : reading;
  }
  return undefined;
}

function open(outer: Reading, text: string, context: ParseContext, depth: number): Reading {
  if (writesOnlyProse(outer)) return outer;
  // One program's message must not pose as another program's line.
  const maybeSyslog = outer.format !== 'syslog' && !('process.name' in outer.fields);
  const clock =
    maybeSyslog && outer.time !== undefined ? { ...context, writtenAt: outer.time } : context;
  const inner = detect(text, clock, maybeSyslog, depth + 1);
  return inner ? nest(outer, inner) : outer;
}

const orders = new Map<string, typeof formatReaders>();

/** The named format is tried first. */
function readersFor({ format: named }: ParseContext): typeof formatReaders {
  let order = orders.get(named);
  if (!order) {
    order = formatReaders.toSorted(
      (a, b) => Number(b.format === named) - Number(a.format === named),
    );
    orders.set(named, order);
  }
  return order;
}
