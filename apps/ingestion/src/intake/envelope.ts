import type { Envelope } from '@guardianx/collection';
import { defaultSourceType, type SourceSettings } from '@guardianx/contracts';

/** An envelope whose way of reading the logs may be left to the source. */
export type Submission = Pick<Envelope, 'source' | 'receivedAt'> & Partial<Envelope>;

function usualSourceType(settings: SourceSettings | undefined): string {
  if (settings && 'url' in settings) return settings.type;
  return settings?.type === 'syslog' ? 'linux-syslog' : defaultSourceType;
}

/** The sender's word comes first, then the source's settings, then the defaults. */
export function envelopeOf(given: Submission, settings: SourceSettings | undefined): Envelope {
  const extractors = given.extractors ?? settings?.extractors;
  return {
    ...given,
    sourceType: given.sourceType ?? settings?.sourceType ?? usualSourceType(settings),
    format: given.format ?? settings?.format ?? 'auto',
    timezone: given.timezone ?? settings?.timezone,
    dateOrder: given.dateOrder ?? settings?.dateOrder,
    header: given.header ?? settings?.header,
    extractors: extractors?.length ? extractors : undefined,
  };
}
