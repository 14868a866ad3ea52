import fc from 'fast-check';
import { Lines, toLines } from './lines';

const linesOf = (items) => new Lines(toLines(items));

it('finds the items that hold a piece in any letter case, each once', () => {
  const lines = linesOf(['Root', 'root ROOT', 'boot', 22, ['x', 'chroot'], 'root']);
  expect(lines.mayHold(['root'], 0, 6)).toEqual([0, 1, 4, 5]);
  expect(lines.mayHold(['root'], 1, 4)).toEqual([0, 3]);
  expect(lines.mayHold(['22'], 0, 6)).toEqual([3]);
  expect(lines.mayHold(['toor'], 0, 6)).toEqual([]);
});

it('never leaves out an item that holds the piece, however JSON writes it', () => {
  const unit = fc.constantFrom(...'aAkKİiΣσς "\\\n\t,é日😀𐐀', '\ud83d', '\u2028');
  const items = fc.array(fc.string({ unit, maxLength: 6 }), { minLength: 1, maxLength: 6 });
  let narrowed = 0;
  fc.assert(
    fc.property(items, fc.nat(), fc.nat(3), fc.nat(4), (items, pick, start, length) => {
      const first = pick % items.length;
      const lowered = items.slice(first).map((item) => item.toLowerCase());
      const piece = lowered.at(-1).slice(start, start + length + 1);
      const places = linesOf(items).mayHold([piece], first, lowered.length);
      if (!places) return;
      narrowed++;
      const holders = lowered.flatMap((item, place) => (item.includes(piece) ? [place] : []));
      expect(places).toEqual(expect.arrayContaining(holders));
    }),
    { seed: 1, numRuns: 5000 },
  );
  expect(narrowed).toBeGreaterThan(500);
});
