import type { Scalar } from '@guardianx/contracts';

const dayMs = 86_400_000;

/** As ISO 8601 counts them: a week belongs to the year of its Thursday. */
function weekOf(date: Date): number {
  const thursday = new Date(date.getTime() + (3 - ((date.getUTCDay() + 6) % 7)) * dayMs);
  return Math.floor((thursday.getTime() - Date.UTC(thursday.getUTCFullYear(), 0)) / dayMs / 7) + 1;
}

export const timeParts = {
  minute: (date) => date.getUTCMinutes(),
  hour: (date) => date.getUTCHours(),
  day: (date) => date.getUTCDate(),
  week: weekOf,
  month: (date) => date.getUTCMonth() + 1,
  year: (date) => date.getUTCFullYear(),
} satisfies Record<string, (date: Date) => number>;
export type TimePart = keyof typeof timeParts;

/** A part of an ISO 8601 time as it is written: Sigma converts no zones. */
export function timePartOf(value: Scalar, part: TimePart): number | undefined {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)|$)/i.exec(String(value)) ?? [];
  if (day === undefined) return undefined;
  if (time === undefined && (part === 'hour' || part === 'minute')) return undefined;
  const date = new Date(`${day}T${time ?? '00:00'}Z`);
  // JavaScript takes the 30th of February for a day in March.
  return date.getUTCDate() === Number(day.slice(-2)) ? timeParts[part](date) : undefined;
}
