import { Random } from '../../random';
import { sshd } from '../activities';
import { drawActor, unusedAddress } from '../company';
import type { SourcedLine } from '../workload';

/** Timed calls of each query. Each has rare values of its own. */
export const samples = 21;
export const addressHits = 5;
export const substringHits = 3;

const letters = (random: Random, count: number) =>
  String.fromCharCode(...Array.from({ length: count }, () => random.between(97, 122)));

/** Value 0 is the one that is asked for again and again; 1 to `samples` are asked for once. */
export const rareAddress = (index: number): string => unusedAddress(index);
export const rareSubstring = (index: number): string => letters(new Random(1000 + index), 8);

/** The lines that hold the rare values, by their places among `events` lines. */
export function plantedLines(events: number): Map<number, SourcedLine> {
  const random = new Random(2);
  const planted = new Map<number, SourcedLine>();
  const plant = (hits: number, message: () => string) => {
    for (let hit = 0; hit < hits; hit++) {
      let place: number;
      // One in each equal part of the range, so that no value is found sooner than another.
      do place = Math.floor(((hit + random.next()) / hits) * events);
      while (planted.has(place));
      planted.set(place, { source: 'servers', line: sshd(drawActor(random), message()) });
    }
  };
  const failure = (user: string, ip: string) =>
    `Failed password for ${user} from ${ip} port ${random.between(32_768, 60_999)} ssh2`;

  for (let index = 0; index <= samples; index++) {
    plant(addressHits, () => failure('root', rareAddress(index)));
    plant(substringHits, () => {
      const word = letters(random, 3) + rareSubstring(index) + letters(random, 3);
      return failure(`invalid user ${word}`, drawActor(random).ip);
    });
  }
  return planted;
}
