import fc from 'fast-check';
import { BackupWriter, readFrames } from './backup-file';

async function written(frames) {
  const chunks = [];
  const writer = new BackupWriter(async (bytes) => void chunks.push(bytes));
  for (const { kind, content } of frames) await writer.add(kind, content);
  await writer.finish();
  return Buffer.concat(chunks);
}

async function framesOf(bytes) {
  const read = async (into, at, length, position) => ({
    bytesRead: bytes.subarray(position, position + length).copy(into, at),
  });
  const frames = [];
  for await (const frame of readFrames({ read })) frames.push(frame);
  return frames;
}

const small = [
  { kind: 'manifest', content: Buffer.from('{}') },
  { kind: 'document', content: Buffer.from('abc') },
];

it('reads back what was written, across the portions that it reads in', async () => {
  const frame = fc.record({
    kind: fc.constantFrom('collection', 'document', 'record'),
    content: fc.nat(1_500_000).map((length) => Buffer.alloc(length, String(length))),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(frame, { maxLength: 5 }), async (frames) => {
      const read = await framesOf(await written(frames));
      expect(read.map(({ kind }) => kind)).toEqual(frames.map(({ kind }) => kind));
      expect(read.every(({ content }, at) => content.equals(frames[at].content))).toBe(true);
    }),
    { seed: 1, numRuns: 20 },
  );
});

it('still reads format 1', async () => {
  expect(
    await framesOf(
      Buffer.from(
        'R3VhcmRpYW5YIGJhY2t1cCAxCgEAAAACe30DAAAAA2FiYwAAAAAgpxGXkJwU5fX6wldsxwlFoSj3g1VaYPzdU2+BUT3PATM=',
        'base64',
      ),
    ),
  ).toEqual(small);
});

it('notices any changed byte, any cut and any addition', async () => {
  const whole = await written(small);
  for (let at = 0; at < whole.length; at++) {
    const changed = Buffer.from(whole);
    changed[at] ^= 1;
    await expect(framesOf(changed)).rejects.toThrow(/backup/);
    await expect(framesOf(whole.subarray(0, at))).rejects.toThrow(/backup/);
  }
  await expect(framesOf(Buffer.concat([whole, whole]))).rejects.toThrow('follows its end');
});

it.each([
  ['GuardianX backup 12\n', 'has format 12'],
  ['GuardianX backup 1\r\n', 'a transfer as text'],
  ['\x1f\x8b\x08', 'If it is compressed'],
])('says what is wrong with a file that starts with %j', async (start, reason) => {
  await expect(framesOf(Buffer.from(start, 'latin1'))).rejects.toThrow(reason);
});
