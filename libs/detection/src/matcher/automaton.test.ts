import fc from 'fast-check';
import { Automaton } from './automaton';
import { wordOf } from './symbols';

test.each([
  { states: 'with few children', letters: 'abC', shortest: 1 },
  { states: 'with rows', letters: 'abcdefghijkL\\', shortest: 1 },
  { states: 'behind a sieve', letters: 'abC', shortest: 8 },
  { states: 'behind a wide sieve', letters: 'abcdefghijkL', shortest: 15 },
])('finds what `includes` finds, in states $states', ({ letters, shortest }) => {
  const text = (from, minLength, maxLength) =>
    fc.string({ unit: fc.constantFrom(...from), minLength, maxLength, size: 'max' });
  const written = fc.sample(text(letters, shortest, shortest + 9), { seed: 5, numRuns: 1500 });
  const words = [...new Set(written.map(wordOf))].sort();
  const automaton = new Automaton(words);
  const piece = fc.oneof(text(`${letters} .`, 0, 30), fc.constantFrom(...written));
  const property = fc.property(fc.array(piece), (pieces) => {
    const line = pieces.join('');
    const found = [...automaton.found.slice(0, automaton.search(line))].sort((a, b) => a - b);
    expect(found.map((index) => words[index])).toEqual(
      words.filter((it) => line.toLowerCase().includes(it)),
    );
  });
  fc.assert(property, { seed: 5, numRuns: 200 });
});

test('finds a few words as it finds them among many, in any letter case and script', () => {
  const word = fc.string({ unit: fc.constantFrom(...'iks.\\[é'), minLength: 1, maxLength: 3 });
  const text = fc.string({ unit: fc.constantFrom(...'iIİıkK\u212AsSſß.\\[éÉ \n'), size: 'medium' });
  const others = Array.from({ length: 20 }, (_, number) => `~${number + 10}`);
  const foundBy = (written, line) => {
    const words = [...new Set(written.map(wordOf))].sort();
    const automaton = new Automaton(words);
    return [...automaton.found.slice(0, automaton.search(line))].map((at) => words[at]).sort();
  };
  const property = fc.property(
    fc.array(word, { minLength: 1, maxLength: 3 }),
    text,
    (few, line) => {
      expect(foundBy(few, line)).toEqual(foundBy([...few, ...others], line));
    },
  );
  fc.assert(property, { seed: 5, numRuns: 500 });
});
