import { Random } from '../../random';
import { failureRule } from '../traffic';

/** Always gives the same sshd lines, whose process ids run on from `first`. */
export interface Batch {
  index: number;
  first: number;
  size: number;
}

const failuresPerBatch = 2;
const hourMs = 3600 * 1000;

/** Its window holds a whole run, so that no order of arrival can move the border of an alert. */
export const guessingRule = {
  ...failureRule(5, 3600, 'source.ip'),
  groupBy: ['host.name', 'source.ip'],
};

/** The start of an hour that is over, since a baseline shows only those. */
const start = (Math.floor(Date.now() / hourMs) - 3) * hourMs;

export const numbersOf = ({ first, size }: Batch): number[] =>
  Array.from({ length: size }, (_, line) => first + line);

/** Each address guesses for some thirty batches, so that every fault falls inside some groups. */
function failuresOf({ index }: Batch): string[] {
  const random = new Random(index + 1);
  return Array.from({ length: failuresPerBatch }, () => {
    const guesser = Math.floor(index / 4) + random.between(0, 7);
    const address = `198.18.${(guesser >> 8) & 255}.${guesser & 255}`;
    return `Failed password for user-${guesser} from ${address} port 50000 ssh2`;
  });
}

export function linesOf(batch: Batch, host: string): string[] {
  const head = `<38>1 ${new Date(start + batch.index * 10).toISOString()} ${host} sshd`;
  const failures = failuresOf(batch);
  return numbersOf(batch).map((number, line) => {
    const message =
      failures[line] ??
      `Connection closed by 10.0.${line & 3}.${number & 255} port ${1024 + (number % 60_000)}`;
    return `${head} ${number} - - ${message}`;
  });
}
