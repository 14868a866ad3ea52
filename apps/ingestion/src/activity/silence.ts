import type { SourceRecord } from '../sources/source-record';

/** A source that has never sent, whose `lastMessage` is NaN, has not gone silent. */
export function isSilent(
  { active, settings, changedAt }: SourceRecord,
  lastMessage: number,
  now: number,
): boolean {
  if (!active || settings.silentAfterSeconds === null) return false;
  // One that was just reconnected or mended gets its whole time again.
  return now - Math.max(lastMessage, changedAt.getTime()) > settings.silentAfterSeconds * 1000;
}

/** The log that the shipped rule `silent-source` makes an alert of. */
export function silenceLog(source: string, lastMessage: Date): string {
  return JSON.stringify({
    message: `The source ${source} has sent nothing since ${lastMessage.toISOString()}`,
    severity: 'high',
    category: 'System Events',
    'event.action': 'source_silent',
    'log.source.name': source,
  });
}
