import { eventWith } from '@guardianx/testing/events';
import { adviceOn, compileQuery } from '..';

const raw = String.raw;

// A query, values of its field that it finds, and values that it does not.
test.each([
  ['key:adm*', ['Admin', 'adm', ['x', 'admin']], ['sysadmin']],
  ['key:r??t', ['root', 'r😀\nt'], ['rot', 'roots']],
  ['key:ab*bc', ['abbc'], ['abc']],
  ['key:4*', [443, '4'], [84]],
  ['key:ΟΔΟΣ*', ['ΟΔΟΣ', 'ΟΔΟΣΑ'], ['ΟΔΟ']],
  ['key:"adm*"', ['adm*'], ['admin']],
  [raw`key:a\*b*`, ['a*bc'], ['axb']],
  [raw`key:C:\Windows\*`, [raw`c:\windows\System32\cmd.exe`], ['C:\\Windows*', 'C:\\Windows2\\a']],
  [raw`key:C\:\\Windows\\*`, [raw`C:\Windows\a`], [raw`C:\Windows2\a`]],
  [raw`key:C:\*`, [raw`C:\a`], [raw`D:\a`]],
  [raw`key:*\cmd.exe`, [raw`C:\Windows\cmd.exe`], [raw`C:\xcmd.exe`]],
  [raw`key:*\Temp\*.ps1`, [raw`C:\Temp\a.ps1`], [raw`C:\Temple.ps1`]],
  [raw`key:C:\$Recycle.Bin\a`, [raw`C:\$Recycle.Bin\a`], []],
  [raw`key:C:\Program\ Files\ \(x86\)\*`, [raw`C:\Program Files (x86)\a`], []],
  [raw`key:\\files\share\*`, [raw`\\files\share\a`], [raw`\files\share\a`]],
  [raw`key:LARCH\\*`, [raw`LARCH\mira`], ['LARCHES']],
  ['key:/var/*/', ['/var/log/'], ['/var/log']],
  ['key:/etc/', ['/etc/'], ['etc']],
  ['key:roam~', ['roam~'], ['roam', 'foam']],
  ['key:>22', [23, '100', [1, 30]], [22, 'ssh', true, '']],
  ['key >= -1.5', [-1.5], [-2]],
  ['key<"22"', [3], [100]],
  ['key:[1 TO 5}', [1, 4.9, [0, 3]], [5, [0, 9], '3x']],
  ['key:{1 to *]', [2], [1]],
  ['key:(>1 AND <5)', [3, [0, 9]], [5]],
  ['key:[* TO *]', ['', 1], [undefined]],
  ['key:[a TO "m"]', ['Lena'], ['mira', 5]],
  [
    'key:>=2026-03-14',
    ['2026-03-14T00:00:00.000Z', '2026-03-13T23:30:00-01:00'],
    ['2026-03-13', 9e12],
  ],
  ['key < "2026-03-14 10:00+0100"', ['2026-03-14T08:59:59Z'], ['2026-03-14T09:00:00Z', '1']],
  ['key:[10.0.0.9 TO 10.0.0.20]', ['10.0.0.10'], ['10.0.0.100', '10.0.0.2']],
  ['key:>2001:db8::9', ['2001:DB8:0::10'], ['2001:db8::0008', '250.0.0.1']],
  ['key:10.1.2.3/8', ['10.0.0.0', '::FFFF:10.9.9.9', '::ffff:a00:1'], ['110.0.0.1', '::10.0.0.1']],
  ['key:0.0.0.0/0', ['255.255.255.255'], ['22', 22, '1.2.3', '1.2.3.256', '1.2.3.4.', '::1']],
  ['key:::ffff:10.0.0.0/104', ['10.0.0.1'], ['11.0.0.1']],
  ['key:(fe80::/10 OR ::1/128)', ['FE80::1%eth0', '0:0:0:0:0:0:0:1'], ['fec0::1', 'fe80::1::2']],
  ['key:10.0.0.0/8', ['10.0.0.0/8'], ['10.0.0.0/9']],
  ['key:"10.0.0.0/8"', ['10.0.0.0/8'], ['10.0.0.1']],
  ['_exists_:(g OR key)', [''], [undefined]],
  ['key != a', ['b', undefined], ['A']],
  ['key:!=a', ['b'], ['a']],
  ['-key:a && !key:b', ['c'], ['a', 'b']],
  ['+key:a || key:-b', ['a', '-b'], ['c']],
  ['-(key:a OR key:b)', ['c'], ['a']],
  ['key:(a* -"ab" -abc)', ['a'], ['ab', 'abc']],
  ['key:(a b)', [['a', 'b']], ['a']],
  ['key:(a AND b)', [['a', 'b']], ['a']],
  ['key:(+a +b)', [['a', 'b']], ['a']],
  ['key:(*a* *b*)', ['ba'], ['a']],
  ['key:(-5)', [-5], [6]],
  ['*:*', [undefined], []],
])('%s', (query, found, missed) => {
  const { matches } = compileQuery(query);
  expect([...found, ...missed].filter((key) => matches(eventWith({ fields: { key } })))).toEqual(
    found,
  );
});

test.each([
  ['fail*root', { message: 'x Failed for root y' }, { message: 'root failed' }],
  ['bast?on', { source: 'the-bastion' }, { source: 'baston' }],
  [raw`C:\Windows\*.exe`, { message: raw`ran C:\Windows\a.exe` }, { message: 'Windows a.exe' }],
  ['from ::1', { message: 'from ::1' }, { fields: { from: ':1' } }],
  ['/var/log/', { message: 'in /var/log/x' }, { message: 'var log' }],
  ['severity:>=HIGH', { severity: 'critical' }, { severity: 'medium' }],
  ['severity:{informational TO medium]', { severity: 'low' }, { severity: 'high' }],
  ['@timestamp > 2026-03-14T09:30+01:00', {}, { timestamp: '2026-03-14T08:30:00.000Z' }],
  [
    'timestamp:2026-03-15',
    { timestamp: '2026-03-15T23:59:59.999Z' },
    { timestamp: '2026-03-16T00:00:00.000Z' },
  ],
  [
    'timestamp:"2026-03-15T10:00+01:00"',
    { timestamp: '2026-03-15T09:00:00.000Z' },
    { timestamp: '2026-03-15T09:00:00.001Z' },
  ],
  ['details.ip:"2001:db8::/32"', { details: { ip: '2001:0db8::1' } }, { details: { ip: '::1' } }],
])('%s', (query, found, missed) => {
  expect([found, missed].map(eventWith).map(compileQuery(query).matches)).toEqual([true, false]);
});

test.each([
  ['event.code:(4624 4625)', 'Write OR'],
  ['user.name:(root, "admin")', 'Write OR'],
  ['"failed root"~3', 'proximity'],
  ['(user.name:"root"^2)', 'boosts'],
  ['"user.name":root', 'takes no quotes'],
  ['user.name:/root|admin/', 'regular expressions'],
  ['user.name:/svc[0-9]/', 'regular expressions'],
  ['user.name:“root”', 'straight ones'],
])('takes %s, and has advice for when it finds nothing', (query, advice) => {
  expect(compileQuery(query).matches(eventWith())).toBe(false);
  expect(adviceOn(query)).toContain(advice);
});

test.each(['a:(1 OR 2) b', 'a:(NOT 1)', 'a:(x -y)', '"a:(1 2) ~2"', '/etc/ PROGRA~1.exe'])(
  'has no advice on %s',
  (query) => expect(adviceOn(query)).toBeUndefined(),
);

test('finishes a wildcard that would backtrack for ever', () => {
  const { matches } = compileQuery(`message:${'*a?'.repeat(600)}*b`);
  expect(matches(eventWith({ message: 'a'.repeat(250_000) }))).toBe(false);
});

test.each([
  ['key:Ab*c?d', [['ab', 'c', 'd']]],
  ['key:Root', [['root']]],
  ['key:022', [[]]],
  ['key:10.1.16.0/20', [['10.1.'], ['ffff:'], ['10.1.16.0/20']]],
  ['key:2001:0db8::/48', [['2001:', 'db8:', ':'], ['2001:0db8::/48']]],
])('%s tells the store what a match contains', (query, pieces) => {
  const { plan } = compileQuery(query);
  expect((plan.parts ?? [plan]).map((term) => term.pieces)).toEqual(pieces);
});
