import { visible } from '../output/visible';

/** What was printed is right, and there may be more. */
export class PartialAnswer extends Error {}

/** The instance is away or busy, so the same request may succeed later. */
export class Setback extends Error {}

export class BrokenQuery extends Error {
  constructor(problem: string, query: string, offset: number) {
    const oneLine = (text: string) => visible(text.replace(/[\t\r\n]/g, ' '));
    const before = [...new Intl.Segmenter().segment(oneLine(query.slice(0, offset)))];
    super(`${visible(problem)}\n  ${oneLine(query)}\n  ${' '.repeat(before.length)}^`);
  }
}
