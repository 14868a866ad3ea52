import type { SecurityEvent } from '@guardianx/contracts';

/**
 * A raw log without what the event holds anyway, which is most of it. A number stands for the value
 * of the field at that position, or for the message.
 */
export type Outline = (string | number)[];

const theMessage = -1;
/** A shorter value packs as well where it stands. */
const shortestCut = 5;
/** Fields mostly come in the log's order. This many looks from its start keep the time linear. */
const restartLimit = 40;

const textOf = (value: unknown) =>
  typeof value === 'string' || Number.isFinite(value) ? String(value) : '';

export function outlineOf({ rawLog, message, fields }: SecurityEvent): Outline {
  const messageStart = rawLog.endsWith(message)
    ? rawLog.length - message.length
    : rawLog.indexOf(message);
  const cuts: [start: number, end: number, stands: number][] = [];
  if (messageStart >= 0) cuts.push([messageStart, messageStart + message.length, theMessage]);
  // Where the message is the log's tail, as in syslog, only the head is left to look through.
  const head =
    messageStart + message.length === rawLog.length && messageStart >= 0
      ? rawLog.slice(0, messageStart)
      : rawLog;

  let from = 0;
  let restarts = 0;
  for (const [position, value] of Object.values(fields).entries()) {
    const text = textOf(value);
    if (text.length < shortestCut) continue;
    let start = head.indexOf(text, from);
    if (start < 0 && ++restarts > restartLimit) break;
    if (start < 0 && from > 0) start = head.indexOf(text);
    if (start >= 0) cuts.push([start, (from = start + text.length), position]);
  }

  const outline: Outline = [];
  let done = 0;
  for (const [start, end, stands] of cuts.sort((a, b) => a[0] - b[0])) {
    if (start < done) continue;
    if (start > done) outline.push(rawLog.slice(done, start));
    outline.push(stands);
    done = end;
  }
  if (done < rawLog.length) outline.push(rawLog.slice(done));
  return outline;
}

export function rawLogOf(
  outline: Outline,
  message: string,
  fieldAt: (position: number) => unknown,
): string {
  let rawLog = '';
  for (const piece of outline) {
    if (typeof piece === 'string') rawLog += piece;
    else rawLog += piece === theMessage ? message : textOf(fieldAt(piece));
  }
  return rawLog;
}
