import { splitValues } from './split-values';

it('parts what was pasted, and leaves defanged names and URLs whole', () => {
  expect(
    splitValues(' a [dot] example, 192.0.2.1,192.0.2.2\nhxxp://b.example/?c=1,2; 192.0.2.1,'),
  ).toEqual(['a[dot]example', '192.0.2.1', '192.0.2.2', 'hxxp://b.example/?c=1,2']);
});
