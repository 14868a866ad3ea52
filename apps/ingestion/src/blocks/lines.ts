const separator = ',\n';

/** A list as JSON with a line for each item. */
export const toLines = (items: unknown[]): string =>
  items.map((item) => JSON.stringify(item ?? null)).join(separator);

/** What JSON may write in another way, and the sigma, whose lower case depends on its neighbours. */
const respelt = /["\\σς]|[^ -\ud7ff\ue000-\uffff]/;

/**
 * Reads one item of such a list, or a stretch of them, without parsing the rest. Parsing is half of
 * the cost of opening a block, and a search often wants one row or one column.
 */
export class Lines {
  private readonly starts: Uint32Array;

  constructor(private readonly text: string) {
    const starts = [0];
    for (let end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', end + 1))
      starts.push(end + 1);
    starts.push(text.length + separator.length);
    this.starts = new Uint32Array(starts);
  }

  at(line: number): unknown {
    return JSON.parse(this.textOf(line, 1));
  }

  /** Gives items by their place after `first`. `isSparse` says that few will be read. */
  reader(isSparse: boolean, first = 0, count = this.starts.length - 1): (place: number) => unknown {
    if (isSparse) return (place) => this.at(first + place);
    const items = JSON.parse(`[${this.textOf(first, count)}]`) as unknown[];
    return (place) => items[place];
  }

  /**
   * The places after `first` of all items that hold the pieces once in lower case, and maybe of others.
   * One search of the text is far cheaper than parsing it. Undefined where that cannot tell.
   */
  mayHold(pieces: string[], first: number, count: number): number[] | undefined {
    const [longest] = pieces.flatMap((it) => it.split(respelt)).sort((a, b) => b.length - a.length);
    if (!longest) return undefined;
    const text = this.textOf(first, count);
    const lowered = text.toLowerCase();
    // An İ becomes two characters, which moves the lines after it.
    if (lowered.length !== text.length) return undefined;

    const endOf = (place: number) =>
      (this.starts[first + place + 1] ?? Infinity) - (this.starts[first] ?? 0);
    const places: number[] = [];
    for (let place = 0, at = lowered.indexOf(longest); at >= 0;) {
      while (endOf(place) <= at) place++;
      places.push(place);
      at = lowered.indexOf(longest, endOf(place));
    }
    return places;
  }

  private textOf(first: number, count: number): string {
    return this.text.slice(
      this.starts[first],
      (this.starts[first + count] ?? 0) - separator.length,
    );
  }
}
