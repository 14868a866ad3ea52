import fc from 'fast-check';
import { isoText } from './iso-text';
import { readTime } from './read-time';

function read(value, receivedAt = '2026-12-01T00:00:00Z', timezone = undefined) {
  const time = readTime(value, { receivedAt: Date.parse(receivedAt), timezone });
  return time === undefined ? undefined : new Date(time).toISOString().replace('.000Z', 'Z');
}

test.each([
  '2026-03-14T09:26:53Z',
  '2026-03-14t09:26:53z',
  '2026-03-14T09:26:53.000999999Z',
  '2026-03-14T15:11:53+05:45',
  '2026-03-14 04:26:53 -0500',
  '2026-03-14 10:26:53+01',
  '2026/03/14 09:26:53',
  '2026-03-14 09:26:53 UTC',
  'Sat, 14 Mar 2026 09:26:53 GMT',
  '14/Mar/2026:10:26:53 +0100',
  'Sat Mar 14 09:26:53 UTC 2026',
  'Mar 14 2026 09:26:53',
  '3/14/2026 9:26:53 AM',
  '3/14/26 9:26:53\u202Fam',
  '14/03/2026 09:26:53',
  '14.03.2026, 10:26:53 CET',
  '14-Mar-26 09:26:53',
  '2026-3-14 9:26:53',
  '2026-03-14 04:26:53 EST',
  '2026-03-14T10:26:53+01:00[Europe/Berlin]',
  '2026-03-14 10:26:53 +0100 CET',
  'Saturday, March 14th, 2026 at 9:26:53 AM',
  'Sat Mar 14 2026 10:26:53 GMT+0100 (Central European Standard Time)',
  'Sat Mar 14 02:26:53 PDT 2026',
  'Sat, 14 Mar 2026 10:26:53 +0100 (CET)',
  'Mar 14 2026 14:56:53 GMT+5:30',
  '09:26:53 14 March 2026',
  'mars 14 2026 09:26:53 GMT',
  '14. März 2026 09:26:53',
  '2026-03-14-09.26.53.000123',
  '20260314T092653Z',
  '20260314092653',
  '/Date(1773480413000)/',
  1773480413,
  1773480413000,
  '1773480413000999',
  '1773480413000999999',
])('reads %s', (value) => {
  expect(read(value)).toBe('2026-03-14T09:26:53Z');
});

test.each([
  ['2026-03-14', '2026-03-14T00:00:00Z'],
  ['2026-03-14 09:26', '2026-03-14T09:26:00Z'],
  ['2026-03-14 09:26:53 PM', '2026-03-14T21:26:53Z'],
  ['3/14/2026 12:05 AM', '2026-03-14T00:05:00Z'],
  ['3/14/2026 12:05 PM', '2026-03-14T12:05:00Z'],
  ['02/02/2026', '2026-02-02T00:00:00Z'],
  ['01.02.2026', '2026-02-01T00:00:00Z'],
  ['2016-12-31T23:59:60Z', '2016-12-31T23:59:59.999Z'],
  [1773480413.29, '2026-03-14T09:26:53.290Z'],
])('reads %s as %s', (value, time) => {
  expect(read(value)).toBe(time);
});

test.each([
  '01/02/2026 09:26:53',
  '2026-02-29T00:00:00Z',
  '2026-13-01T00:00:00Z',
  '2026-03-14T24:00:00Z',
  '2026-03-14 09:26:53 CST',
  '14/03/26 09:26:53',
  '13/13/2026 09:26:53',
  '09:26:53',
  'Marbles 14 2026 09:26:53',
  '2026-03-14 09:26:53 or so',
  '0026-03-14T09:26:53Z',
  '1969-12-31T23:59:59Z',
  '9999-12-31T23:59:59-01:00',
  20260314,
  12.5,
  1e300,
])('does not guess at %s', (value) => {
  expect(read(value)).toBeUndefined();
});

test.each([
  ['Dec 31 23:59:58', '2027-01-01T00:00:02Z', 'UTC', '2026-12-31T23:59:58Z'],
  ['Jan  1 00:00:02', '2026-12-31T23:59:58Z', 'UTC', '2027-01-01T00:00:02Z'],
  ['Jun  3 00:00:00', '2026-06-01T00:00:00Z', 'UTC', '2026-06-03T00:00:00Z'],
  ['Jun  3 00:00:01', '2026-06-01T00:00:00Z', 'UTC', '2025-06-03T00:00:01Z'],
  ['Feb 29 12:00:00', '2027-03-01T00:00:00Z', 'UTC', '2024-02-29T12:00:00Z'],
  ['Dec 31 18:30:00', '2027-01-01T02:30:01Z', 'America/Los_Angeles', '2027-01-01T02:30:00Z'],
  ['Jan  1 05:00:00', '2026-12-29T20:00:00Z', 'Pacific/Auckland', '2026-12-31T16:00:00Z'],
  // The clocks skip this time.
  ['Mar 29 02:30:00', '2026-04-01T00:00:00Z', 'Europe/Berlin', '2026-03-29T01:30:00Z'],
  // They show this one twice.
  ['Oct 25 02:30:00', '2026-10-25T00:30:01Z', 'Europe/Berlin', '2026-10-25T00:30:00Z'],
  ['Oct 25 02:30:00', '2026-10-25T01:30:01Z', 'Europe/Berlin', '2026-10-25T01:30:00Z'],
  ['Oct 25 02:30:00', '2026-11-20T00:00:00Z', 'Europe/Berlin', '2026-10-25T00:30:00Z'],
])('%s, received at %s from %s, is %s', (text, receivedAt, zone, time) => {
  expect(read(text, receivedAt, zone)).toBe(time);
});

test("takes a name that several zones share for the source's zone", () => {
  expect(read('2026-01-14 09:26:53 CST', undefined, 'Asia/Shanghai')).toBe('2026-01-14T01:26:53Z');
});

test("finds the instant of any zone's clock reading that arrives at once", () => {
  const zones = ['Europe/London', 'America/St_Johns', 'Australia/Lord_Howe', 'Africa/Casablanca'];
  const quarterHours = fc.integer({ min: 0, max: 4 * 24 * 365 });
  const clocks = zones.map((timeZone) => {
    const style = { timeZone, dateStyle: 'short', timeStyle: 'medium' };
    return { timezone: timeZone, clock: new Intl.DateTimeFormat('sv', style) };
  });
  fc.assert(
    fc.property(fc.constantFrom(...clocks), quarterHours, ({ timezone, clock }, count) => {
      const time = Date.UTC(2026, 0) + count * 900_000;
      expect(readTime(clock.format(time), { timezone, receivedAt: time })).toBe(time);
    }),
    { seed: 1, numRuns: 5000 },
  );
});

test('writes any time as Date does', () => {
  fc.assert(
    fc.property(fc.integer({ min: 0, max: Date.UTC(10_000, 0) - 1 }), (time) => {
      expect(isoText(time)).toBe(new Date(time).toISOString());
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['01/02/2026 09:00', 'dmy', '2026-02-01'],
  ['01/02/2026 09:00', 'mdy', '2026-01-02'],
  ['01/02/2026 09:00', 'ymd', undefined],
  ['24/02/03 09:00', 'ymd', '2024-02-03'],
  ['2026/02/03 09:00', 'dmy', '2026-02-03'],
  ['13/02/2026 09:00', 'mdy', undefined],
])('reads %s in the order %s as %s', (text, dateOrder, day) => {
  const time = readTime(text, { receivedAt: Date.UTC(2026, 5), dateOrder });
  expect(time && new Date(time).toISOString().slice(0, 10)).toBe(day);
});
