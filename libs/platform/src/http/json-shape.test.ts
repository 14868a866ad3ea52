import fc from 'fast-check';
import { measureJson } from './json-shape';

function measure(value) {
  if (typeof value !== 'object' || value === null) return { containers: 0, depth: 0 };
  const inner = Object.values(value).map(measure);
  return {
    containers: inner.reduce((sum, { containers }) => sum + containers, 1),
    depth: 1 + Math.max(0, ...inner.map(({ depth }) => depth)),
  };
}

it('agrees with the parsed value, whatever its strings hold', () => {
  const stringUnit = fc.constantFrom('"', '\\', '[', '}', '{', 'ü');
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit }), (value) => {
      expect(measureJson(Buffer.from(JSON.stringify(value)))).toEqual(measure(value));
    }),
    { seed: 1, numRuns: 500 },
  );
});
