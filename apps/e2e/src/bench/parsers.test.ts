import { parseLog } from '@guardianx/parsers';
import { formatSamples } from './format-samples';
import { contextOf, linesOf } from './parsers';

test.each(formatSamples)('the row $name measures the parser that it names', (sample) => {
  for (const line of linesOf(sample, 200)) {
    const { format, fields, timestamp } = parseLog(line, 'id', contextOf(sample));
    expect([format, fields['event.dataset']]).toEqual([sample.format, sample.dataset]);
    expect(timestamp).toMatch('2026-03-14');
  }
});
