import fc from 'fast-check';
import { hecEvents } from './hec-events';

const read = (body) => [...hecEvents(body, {}, 0)];

it('finds the same events however they are joined', () => {
  const events = fc.array(
    fc.string({ unit: fc.constantFrom(...'a{}[]",\\\n') }).map((text) => `x${text}`),
  );
  const property = fc.property(
    events,
    fc.constantFrom('', '\n', ' \r\n', ','),
    fc.nat(2),
    (texts, joint, indent) => {
      const body = texts.map((event) => JSON.stringify({ event }, null, indent)).join(joint);
      expect(read(joint === ',' ? `[${body}]` : body).map(({ text }) => text)).toEqual(texts);
    },
  );
  fc.assert(property, { seed: 1 });
});

it('gives logs or reasons for any body', () => {
  const envelope = fc.dictionary(
    fc.constantFrom('event', 'time', 'host', 'fields', 'index'),
    fc.jsonValue(),
  );
  const property = fc.property(
    fc.oneof(
      fc.string(),
      envelope.map((value) => JSON.stringify(value)),
    ),
    (body) => {
      for (const item of read(body)) {
        if (typeof item === 'string') continue;
        expect(item.text.trim()).not.toBe('');
        expect(() => new Date(item.wrapper.time ?? 0).toISOString()).not.toThrow();
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
