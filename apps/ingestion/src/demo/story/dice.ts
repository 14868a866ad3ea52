/** Repeatable chance: the same seeds give the same throws. */
export class Dice {
  private state = 0;

  constructor(...seeds: number[]) {
    for (const seed of seeds) this.state = mix(this.state ^ seed);
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.state = mix(this.state);
    return this.state / 2 ** 32;
  }

  /** Both ends are included. */
  between(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  pick<T>(choices: Choices<T>): T {
    return inTurn(choices, this.between(0, choices.length - 1));
  }
}

export type Choices<T> = readonly [T, ...T[]];

export const inTurn = <T>(choices: Choices<T>, turn: number): T =>
  choices[turn % choices.length] ?? choices[0];

function mix(value: number): number {
  let bits = (value + 0x9e3779b9) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
