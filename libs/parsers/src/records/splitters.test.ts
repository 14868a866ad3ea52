import fc from 'fast-check';
import { JsonSplitter } from './json-splitter';
import { LineSplitter } from './line-splitter';

test('finds the same logs wherever the text is cut', () => {
  const split = (splitter, text, size) => {
    const pieces = text.match(new RegExp(`[^]{1,${size}}`, 'g'));
    return [...pieces.flatMap((piece) => splitter.push(piece)), ...splitter.end()];
  };
  const records = fc.array(fc.dictionary(fc.string(), fc.jsonValue()), { minLength: 1 });
  fc.assert(
    fc.property(records, fc.integer({ min: 1, max: 30 }), (list, size) => {
      const texts = list.map((record) => JSON.stringify(record));
      const asArray = split(new JsonSplitter(), JSON.stringify(list, null, 1), size);
      const asLines = split(new LineSplitter('\n'), texts.join('\r\n'), size);
      expect(asArray.map(({ text }) => text)).toEqual(texts);
      expect(asLines).toEqual(texts.map((text, index) => ({ text, line: index + 1 })));
    }),
    { seed: 1, numRuns: 200 },
  );
});
