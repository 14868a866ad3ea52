import { columnsOf, parentsMatching, shadeOf } from './techniques';

const techniques = [
  { id: 'T1027', name: null, tactics: ['TA0002'], alerts: 0 },
  { id: 'T1059', name: 'Command and Scripting Interpreter', tactics: ['TA0002'], alerts: 1 },
  { id: 'T1106', name: 'Native API', tactics: ['TA0002'], alerts: 12 },
  { id: 'T9999', name: null, tactics: [], alerts: 0 },
];

test('a column goes by name, or by alerts, and no technique is left out', () => {
  const ids = (by) =>
    columnsOf([{ id: 'TA0002', name: 'Execution' }], techniques, by).map(
      ({ name, cells }) => `${name}: ${cells.map(({ id }) => id).join(' ')}`,
    );
  expect(ids('coverage')).toEqual(['Execution: T1059 T1106 T1027', 'No known tactic: T9999']);
  expect(ids('alerts')[0]).toBe('Execution: T1106 T1059 T1027');
});

test("a sub-technique's name finds its parent", () => {
  const all = [...techniques, { id: 'T1059.001', name: 'PowerShell' }];
  expect(parentsMatching(all, 'powershell').map(({ id }) => id)).toEqual(['T1059']);
});

test('alerts are shaded in steps of ten', () => {
  const heats = [0, 9, 10, 99, 100, 5000].map((alerts) => shadeOf({ alerts }, 'alerts'));
  expect(heats.join(' ')).toBe('heat-0 heat-1 heat-2 heat-2 heat-3 heat-3');
});
