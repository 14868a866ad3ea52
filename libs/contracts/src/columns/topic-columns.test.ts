import fc from 'fast-check';
import { fromTopicColumns, toTopicColumns } from './topic-columns';

const value = fc.oneof(
  fc.constantFrom('22', 22, true, 'true', '', ['a', 'b']),
  fc.string(),
  fc.integer(),
);
const record = fc.dictionary(fc.constantFrom('user.name', 'port', '__proto__', 'distinct'), value, {
  noNullPrototype: true,
});
const event = fc.record(
  {
    id: fc.constantFrom('a-1', 'a-2', 'a-3', 'a-03', 'b'),
    category: fc.constantFrom('Authentication', undefined),
    severity: fc.constantFrom('low', 'high'),
    message: fc.constantFrom('tail', 'another'),
    metadata: record,
    details: record,
    fields: record,
  },
  { noNullPrototype: true },
);
const common = {
  timestamp: '2026-03-14T09:00:00.000Z',
  receivedAt: '2026-03-14T09:00:01.000Z',
  source: 'servers',
  sourceType: 'linux-syslog',
  status: 'active',
  format: 'syslog',
  rawLog: 'head: tail',
};
const onTopic = (events) => JSON.stringify(toTopicColumns(events));

it('gives back the events, whether or not their columns repeat', () => {
  const property = fc.property(fc.array(event, { maxLength: 300, size: 'max' }), (drawn) => {
    const events = drawn.map((it) => ({ ...common, ...it }));
    expect(fromTopicColumns(JSON.parse(onTopic(events)))).toEqual(events);
  });
  fc.assert(property, { seed: 3, numRuns: 30 });
});

it('writes a repeated value once', () => {
  const one = { ...common, severity: 'low', message: '', metadata: {}, details: {} };
  const events = Array.from({ length: 200 }, (_, row) => ({
    ...one,
    id: `batch-${row}`,
    fields: { 'host.name': row % 2 ? 'web-1' : 'web-2' },
  }));
  expect(onTopic(events).match(/web-1|batch-/g)).toEqual(['batch-', 'web-1']);
});
