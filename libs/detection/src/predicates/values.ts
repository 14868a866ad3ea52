import type { Scalar } from '@guardianx/contracts';
import type { HintedTest } from './predicate';

// Tests run one after another on the same message, so the last result is usually the next.
let lastText = '';
let lastLowered = '';

export function lower(value: Scalar): string {
  const text = String(value);
  if (text.length < 24) return text.toLowerCase();
  if (text !== lastText) [lastText, lastLowered] = [text, text.toLowerCase()];
  return lastLowered;
}

const decimal = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

export function asNumber(value: Scalar): number | undefined {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && decimal.test(value) ? Number(value) : undefined;
}

/** The whole value, in any letter case. */
export function equalTo(wanted: Scalar): HintedTest {
  const [text, number] = [lower(wanted), asNumber(wanted)];
  // 022 and 22.0 match the number 22, which is written another way.
  const isRespelt = number !== undefined && String(number) !== text;
  return {
    test(value) {
      if (typeof value === 'number') return value === number;
      // Lowering never shortens a text, and most values are told apart without it.
      return value === text || (String(value).length <= text.length && lower(value) === text);
    },
    pieces: isRespelt || text === '' ? [] : [text],
  };
}
