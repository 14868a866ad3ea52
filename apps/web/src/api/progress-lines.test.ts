import fc from 'fast-check';
import { readProgress } from './progress-lines';

const answer = (state, name = 'Zoë') => ({ name, progress: { state } });
const bytesOf = (...lines) => Buffer.from(lines.map((line) => JSON.stringify(line)).join('\n'));
const responseOf = (...chunks) => new Response(ReadableStream.from(chunks));

test('reads the same wherever the bytes are cut', async () => {
  const lines = [answer('running', 'é'), answer('running'), answer('timed-out')];
  const bytes = bytesOf(...lines);
  await fc.assert(
    fc.asyncProperty(fc.nat(bytes.length), async (cut) => {
      const seen = [];
      const response = responseOf(bytes.subarray(0, cut), bytes.subarray(cut));
      const last = await readProgress(response, (line) => seen.push(line));
      expect([...seen, last]).toEqual(lines);
    }),
    { seed: 1 },
  );
});

test.each([
  ['ends while running', bytesOf(answer('running')), 'The connection broke'],
  ['ends within a line', bytesOf(answer('complete')).subarray(0, 20), 'The connection broke'],
  ['reports a failure', bytesOf(answer('running'), { success: false, message: 'Away' }), 'Away'],
])('fails if the answer %s', async (_, bytes, message) => {
  await expect(readProgress(responseOf(bytes), () => undefined)).rejects.toThrow(message);
});
