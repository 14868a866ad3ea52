import type { Severity } from '@guardianx/contracts';

const wordsBySeverity: Record<Severity, string[]> = {
  critical: ['critical', 'crit', 'fatal', 'emergency', 'emerg', 'alert', 'panic', 'very high'],
  high: ['high', 'error', 'err', 'severe'],
  medium: ['medium', 'moderate', 'warning', 'warn'],
  low: ['low', 'notice'],
  informational: ['informational', 'information', 'info', 'debug', 'trace', 'verbose'],
};

const severityByWord = new Map(
  Object.entries(wordsBySeverity).flatMap(([severity, words]) =>
    words.map((word) => [word, severity as Severity]),
  ),
);

/** The severity that a logger's level stands for, in any letter case. */
export const severityOfLevel = (word: string): Severity | undefined =>
  severityByWord.get(word.toLowerCase());

/** Syslog's levels, by their code. */
export const syslogLevels = 'emerg alert crit err warning notice info debug'.split(' ');
export const syslogSeverities = syslogLevels.map(severityOfLevel);
