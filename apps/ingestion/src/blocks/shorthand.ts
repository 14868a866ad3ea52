import { cell, type TextColumns } from '@guardianx/contracts';

// Each pair here takes out of a column what the codec is poor at finding, and puts it back.

/** Each time as its distance from the one before. */
export const shortenTimes = (times: number[]): number[] =>
  times.map((time, row) => time - (times[row - 1] ?? 0));

export function restoreTimes(steps: number[]): number[] {
  let time = 0;
  return steps.map((step) => (time += step));
}

/** A code is 0 for the next of the distinct values, or else counts into them from 1. */
export type ShortValues = [distinct: unknown[], codes: number[]];

export function shortenValues(values: unknown[]): ShortValues {
  const codeOfValue = new Map<unknown, number>();
  const codes = values.map((value) => {
    const code = codeOfValue.get(value) ?? 0;
    if (code === 0) codeOfValue.set(value, codeOfValue.size + 1);
    return code;
  });
  return [[...codeOfValue.keys()], codes];
}

export function restoreValues([distinct, codes]: ShortValues): unknown[] {
  let next = 0;
  return codes.map((code) => distinct[code === 0 ? next++ : code - 1]);
}

/** The ids of a batch share a stem, and count up from `first`. Any other id stands as it is. */
export type ShortIds = (string | [stem: string, first: number, count: number])[];

export function shortenIds(ids: string[]): ShortIds {
  const runs: ShortIds = [];
  for (const id of ids) {
    const run = runs.at(-1);
    if (Array.isArray(run) && id === `${run[0]}${run[1] + run[2]}`) {
      run[2]++;
      continue;
    }
    const [, stem, number] = /^(.*-)(0|[1-9]\d{0,8})$/.exec(id) ?? [];
    runs.push(stem === undefined ? id : [stem, Number(number), 1]);
  }
  return runs;
}

export function restoreIds(runs: ShortIds): string[] {
  const ids: string[] = [];
  for (const run of runs) {
    if (typeof run === 'string') ids.push(run);
    else for (let step = 0; step < run[2]; step++) ids.push(`${run[0]}${run[1] + step}`);
  }
  return ids;
}

/** A message that lies inside its log, as those of JSON logs do, is kept as its place there. */
export interface ShortText {
  rawLogs: string[];
  messages: (string | number | [start: number, length: number])[];
}

export function shortenText({ rawLogs, messages }: TextColumns): ShortText {
  const shorten = (message: string | number, row: number): ShortText['messages'][number] => {
    if (typeof message === 'number') return message;
    const start = cell(rawLogs, row).indexOf(message);
    return start < 0 ? message : [start, message.length];
  };
  return { rawLogs, messages: messages.map(shorten) };
}

export function restoreText({ rawLogs, messages }: ShortText): TextColumns {
  return {
    rawLogs,
    messages: messages.map((message, row) =>
      Array.isArray(message) ? cell(rawLogs, row).slice(message[0], message[0] + message[1]) : message,
    ),
  };
}
