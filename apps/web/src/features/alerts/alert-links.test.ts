import { compileQuery } from '@guardianx/detection';
import fc from 'fast-check';
import { groupEventsUrl } from './alert-links';

const noon = '2026-03-14T12:00:00.000Z';
const paramsFor = (group) =>
  new URL(groupEventsUrl({ group, firstEventAt: noon, lastEventAt: noon }), 'http://localhost')
    .searchParams;
const queryFor = (group) => paramsFor(group).get('q');

test('an alert of one event has surroundings too', () => {
  expect(Object.fromEntries(paramsFor({}))).toMatchObject({
    from: '2026-03-14T11:55:00.000Z',
    to: '2026-03-14T12:05:00.000Z',
  });
});

test("a group's value stays a value, whatever search syntax it holds", () => {
  const syntax = fc.constantFrom('"', '\\', ' OR ', '*', ':', '(', ')', '&', '#', '+', 'root');
  fc.assert(
    fc.property(fc.string({ unit: syntax, minLength: 1 }), (name) => {
      const { matches } = compileQuery(queryFor({ 'user name': name }));
      expect(matches({ fields: { 'user name': name } })).toBe(true);
      expect(matches({ fields: { 'user name': 'someone else' } })).toBe(false);
    }),
    { seed: 1 },
  );
});

test('the group of events that lack a field finds those events', () => {
  const { matches } = compileQuery(queryFor({ 'source.ip': null }));
  expect(matches({ fields: {} })).toBe(true);
  expect(matches({ fields: { 'source.ip': '192.0.2.1' } })).toBe(false);
});
