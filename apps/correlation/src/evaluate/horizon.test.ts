import { Horizon } from './horizon';

const heard = (receivedAt, time) => ({ origin: { receivedAt }, clocks: [['door', time]] });
const tick = (matchedUpTo) => ({ origin: {}, matchedUpTo });

it("counts a source's clock only once what came with it has settled", () => {
  let horizon = new Horizon().after([heard(100, 90), heard(110, 95), heard(120, 50)]);
  const readings = [99, 100, 109, 110].map((upTo) => {
    horizon = horizon.after([tick(upTo)]);
    return horizon.clockOf('Door');
  });
  expect(readings).toEqual([-Infinity, 90, 90, 95]);
});

it('keeps moving under a source that never pauses', () => {
  let horizon = new Horizon();
  for (let now = 1; now <= 100; now++) horizon = horizon.after([heard(now, now), tick(now - 10)]);
  expect(horizon.clockOf('door')).toBeGreaterThanOrEqual(80);
  expect(horizon.clockOf('door')).toBeLessThanOrEqual(90);
});
