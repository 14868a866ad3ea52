import { severities } from '@guardianx/contracts';
import { parseLog } from '@guardianx/parsers';
import fc from 'fast-check';
import { composers } from './compose';

const marks = fc.constantFrom(...'\\|=^~\t\n\r "é¡n', 'msg=', ' cat=', 'a');
// Syslog reads a message that is only pairs as a record, and some formats trim a value.
const text = fc.string({ unit: marks, maxLength: 30 }).map((middle) => `It said so: ${middle}z`);
const logs = fc.record({ message: text, category: text, severity: fc.constantFrom(...severities) });

test.each(Object.entries(composers))('%s gives back what it carries', (format, composer) => {
  const context = { source: 'test', sourceType: 'test', format, receivedAt: 0, metadata: {} };
  const property = fc.property(logs, (log) => {
    const carried = ['message', ...composer.carries].map((name) => [name, log[name]]);
    const event = parseLog(composer.write(log), '1', context);
    expect(event).toMatchObject(Object.fromEntries(carried));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
