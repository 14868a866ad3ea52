import { limits } from '@guardianx/contracts';
import fc from 'fast-check';
import { decodeDatagram, SyslogFramer } from '..';

const counted = (text) => `${Buffer.byteLength(text)} ${text}`;

function frame(stream, sizes = [Infinity]) {
  const [bytes, framer, frames] = [Buffer.from(stream), new SyslogFramer(), []];
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    const chunk = bytes.subarray(at, (at += sizes[turn % sizes.length]));
    frames.push(...framer.push(chunk));
  }
  return [...frames, ...framer.end()].map((found) => found.text ?? found);
}

test('decides the framing for each message, however the bytes are split', () => {
  const message = fc.constantFrom(
    [counted('<13>Tür\nzwei'), '<13>Tür\nzwei'],
    [counted('<13>a\n'), '<13>a'],
    [`${counted('<13>b')}\r\n`, '<13>b'],
    ['<13>🔑\r\n', '<13>🔑'],
    ['<13>nul\0', '<13>nul'],
    ['2026-03-14T09:26:53Z h a: b\n', '2026-03-14T09:26:53Z h a: b'],
    ['404 not found\n', '404 not found'],
    ['17734804130000 <a>\n', '17734804130000 <a>'],
    ['12\n\n', '12'],
  );
  const sizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 });
  fc.assert(
    fc.property(fc.array(message), sizes, (messages, cuts) => {
      const stream = messages.map(([sent]) => sent).join('');
      expect(frame(stream, cuts)).toEqual(messages.map(([, text]) => text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

describe.each([[1], [1000], [Infinity]])('in chunks of %d bytes', (size) => {
  const longest = '<13>'.padEnd(limits.logBytes, 'x');
  const problem = { problem: expect.stringContaining('longer than') };

  test('takes a message at the limit', () => {
    expect(frame(`${longest}\r\n${counted(longest)}`, [size])).toEqual([longest, longest]);
  });

  test('reports a longer one once, and goes on with the next', () => {
    const stream = `${longest}x\n<13>a\n${counted(`${longest}\nx`)}<13>b\n9999999999 <13>x\n<13>c`;
    expect(frame(stream, [size])).toEqual([problem, '<13>a', problem, '<13>b', problem, '<13>c']);
  });
});

test('reports a counted message that is cut short', () => {
  expect(frame('20 <13>from 10.1')).toEqual([{ problem: expect.stringContaining('7 bytes') }]);
});

test('takes a datagram whole, without its line end', () => {
  expect(decodeDatagram(Buffer.from('<13>a\nü\r\n\0'))).toBe('<13>a\nü');
  expect(decodeDatagram(Buffer.from([0x61, 0xff]))).toBe('aÿ');
});
