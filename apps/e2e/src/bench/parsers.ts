import { parseLog, type ParseContext } from '@guardianx/parsers';
import { Random } from '../random';
import { formatSamples, type FormatSample } from './format-samples';
import { median, whole } from './report';
import { cpuSecondsIn } from './usage';

const linesPerFormat = 10_000;
const rounds = 7;
const start = Date.UTC(2026, 2, 14);

export function linesOf({ draw }: Pick<FormatSample, 'draw'>, count: number): string[] {
  const random = new Random(1);
  const lines: string[] = [];
  while (lines.length < count) lines.push(...draw(random, new Date(start + lines.length * 1234)));
  // As they come from Kafka: strings that are still joined from their parts would parse slower.
  return JSON.parse(JSON.stringify(lines.slice(0, count))) as string[];
}

export const contextOf = ({ context }: Pick<FormatSample, 'context'>): ParseContext => ({
  source: 'bench',
  sourceType: 'siem-generic',
  format: 'auto',
  receivedAt: Date.UTC(2026, 2, 15),
  metadata: {},
  ...context,
});

function linesPerCpuSecond(lines: string[], context: ParseContext): number {
  const seconds = cpuSecondsIn(() => {
    for (const line of lines) parseLog(line, 'id', context);
  });
  return lines.length / seconds;
}

const row = (name: string, ...cells: string[]) =>
  name.padEnd(26) + cells.map((cell) => cell.padStart(16)).join('');

/** Parses every format in one process, in turns, so that the code is as general as in a service. */
export function measureParsers(): string {
  const runs = formatSamples.map((sample) => {
    const lines = linesOf(sample, linesPerFormat);
    return { name: sample.name, lines, context: contextOf(sample), rates: [] as number[] };
  });
  for (let round = 0; round < rounds + 2; round++) {
    for (const { lines, context, rates } of runs) rates.push(linesPerCpuSecond(lines, context));
  }
  return [
    '',
    row('Parser', 'bytes a line', 'lines/CPU-s'),
    ...runs.map(({ name, lines, rates }) => {
      // The first two rounds are for the compiler.
      const rate = median(rates.slice(-rounds));
      return row(name, whole(lines.join('').length / lines.length), whole(rate));
    }),
  ].join('\n');
}
