import { deriveKey, seal, unseal } from './secret';

describe('sealing', () => {
  const key = deriveKey('one secret', 'test');

  it('gives the text back to the same key', () => {
    expect(unseal(key, seal(key, 'Tür'))).toBe('Tür');
  });

  it('refuses another secret, another purpose and changed text', () => {
    const sealed = seal(key, 'text');
    expect(unseal(deriveKey('another secret', 'test'), sealed)).toBeUndefined();
    expect(unseal(deriveKey('one secret', 'other'), sealed)).toBeUndefined();
    expect(unseal(key, sealed.replace(/[^.]+$/, 'AAAAAA'))).toBeUndefined();
    expect(unseal(key, 'v1.a')).toBeUndefined();
  });
});
