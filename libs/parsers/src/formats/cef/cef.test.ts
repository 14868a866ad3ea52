import { parse } from '../../testing';

const head = 'CEF:0|Larchworks|GateWall|3.1|210|Blocked|5|';
const time = '2026-03-14T09:26:53.000Z';
const no = undefined;
const r = String.raw;

test('maps a record, and keeps its own keys', () => {
  const line = `${head}rt=1773480413000 src=192.0.2.4 spt=5012 dst=2001:DB8::1 dpt=22 proto=6 suser=Mira Okonde act=drop outcome=Failure cs1=Outer wall cs1Label=Rule Name`;
  expect(parse(line)).toMatchObject({
    format: 'cef',
    timestamp: time,
    message: 'Blocked',
    severity: 'medium',
    category: 'Network Security',
    details: { user: 'Mira Okonde', ip: '192.0.2.4', action: 'drop' },
    fields: {
      'observer.vendor': 'Larchworks',
      'observer.product': 'GateWall',
      'observer.version': '3.1',
      'event.code': '210',
      'event.outcome': 'failure',
      'source.port': 5012,
      'destination.ip': '2001:db8::1',
      'destination.port': 22,
      'network.transport': 'tcp',
      'labels.rule_name': 'Outer wall',
      cs1: 'Outer wall',
      spt: '5012',
    },
  });
});

test.each([
  [r`CEF:0|L|Gate\|Wall|3|1|Name|5|src=192.0.2.4`, { 'observer.product': 'Gate|Wall' }],
  [r`CEF:0|L\\|GateWall|3|1|Name|5|src=192.0.2.4`, { 'observer.vendor': 'L\\' }],
  [r`CEF:1|L|G|3|1|a=b \n c|5|src=192.0.2.4`, { 'cef.name': r`a=b \n c` }],
  ['CEF:0|L|G||1|Name|| src=192.0.2.4', { 'event.code': '1' }],
  ['CEF:0|L|G|3|1|Name|src=192.0.2.4', { 'cef.name': 'Name' }],
  ['CEF:0|L|G|3|1|a|b|c|7|src=192.0.2.4', { 'cef.name': 'a|b|c', 'cef.severity': '7' }],
])('reads the header of %s', (line, expected) => {
  expect(parse(line).fields).toMatchObject({ ...expected, 'source.ip': '192.0.2.4' });
});

test.each([
  [r`msg=typed src\=203.0.113.9 here dpt=1`, 'msg', 'typed src=203.0.113.9 here'],
  [r`msg=a\nb\r\\n\\ dpt=1`, 'msg', 'a\nb\r\\n\\'],
  [r`msg=a|b \| \q dpt=1`, 'msg', r`a|b | \q`],
  ['msg=kept   dpt=1', 'msg', 'kept  '],
  ['dpt=1 msg=dropped  ', 'msg', 'dropped'],
  ['msg=token abc== dpt=1', 'msg', 'token abc=='],
  ['request=https://example.com/p?a=1&b=2 dpt=1', 'url.original', 'https://example.com/p?a=1&b=2'],
  [r`filePath=C:\\new\\tally.exe dpt=1`, 'file.path', r`C:\new\tally.exe`],
  [r`filePath=\\nas\reports dpt=1`, 'file.path', r`\\nas\reports`],
  [r`suser=LARCH\nina dpt=1`, 'source.user.name', r`LARCH\nina`],
  [r`suser=LARCH\\nina dpt=1`, 'user.name', 'nina'],
  ['ad.names[0]=a b dpt=1', 'ad.names[0]', 'a b'],
  ['src=192.0.2.4  dpt=1', 'source.ip', '192.0.2.4'],
  ['sourceAddress=192.0.2.4 destinationPort=1', 'source.ip', '192.0.2.4'],
  ['c6a2=fd00::5 dpt=1', 'source.ip', 'fd00::5'],
  ['src=elm.example dpt=1', 'source.ip', no],
  ['src= dpt=1', 'source.ip', no],
  ['dpt=1 spt=', 'source.port', no],
  ['dpt=1 spt=70000', 'source.port', no],
  ['source.ip=nonsense dpt=1', 'source.ip', no],
  ['a=1 a=2 dpt=1', 'a', ['1', '2']],
])('reads the extension %s', (extension, name, value) => {
  const { fields } = parse(head + extension);
  expect([fields[name], fields['destination.port']]).toEqual([value, 1]);
});

test.each([
  ['0', 'informational'],
  ['3', 'low'],
  ['6', 'medium'],
  ['7', 'high'],
  ['10', 'critical'],
  ['Very-High', 'critical'],
  ['Unknown', 'informational'],
])('takes the severity %s as %s, with no extension', (score, severity) => {
  expect(parse(`CEF:0|L|G|3|1|Name|${score}`)).toMatchObject({ format: 'cef', severity });
});

test.each([
  'rt=1773480413',
  'rt=Mar 14 2026 09:26:53.000 UTC',
  'rt=Mar 14 2026 10:26:53 GMT+01:00',
  'rt=Mar 14 05:26:53 EDT',
  'rt=2026-03-14T11:26:53+02:00',
  'rt=Mar 14 2026 10:26:53 dtz=Europe/Berlin',
  'start=1773480413000 end=1773480999000',
  'start=1773480000000 FTNTFGTeventtime=1773480413',
])('reads the time of %s', (extension) => {
  expect(parse(`<13>Jan  1 00:00:00 h ${head}${extension}`).timestamp).toBe(time);
});

test("takes the header's time when its own cannot be read", () => {
  const { timestamp, fields } = parse(`<13>Mar 14 09:26:53 h ${head}rt=soon`);
  expect([timestamp, fields['log.flags']]).toEqual([time, no]);
});

test.each([
  ['<134>Mar 14 09:26:53 fir ', 'fir', time],
  ['Mar 14 09:26:53 fir ', 'fir', time],
  ['<134>Mar 14 09:26:53 ', no, time],
  ['<134>Mar 14 2026 09:26:53 fir gate[7]: ', 'fir', time],
  ['<134>Mar 14 09:26:53 fir gate ', 'fir', time],
  ['<134>Mar 14 10:26:53 CET fir ', 'fir', time],
  ['<134>1 2026-03-14T09:26:53Z fir gate - - - \uFEFF', 'fir', time],
  ['<134>1 2026-03-14T09:26:53Z fir gate 1 - [a b="c"] ', 'fir', time],
  ['<134>1 2026-03-14T09:26:53Z fir ', 'fir', time],
  ['<134>1 2026-03-14T09:26:53Z fir gate - - ', 'fir', time],
  ['2026-03-14T09:26:53Z fir ', 'fir', time],
  ['<134>3/14/2026 9:26:53 AM fir ', 'fir', time],
  ['<134>fir ', 'fir', '2026-06-01T12:00:00.000Z'],
  ['<134>', no, '2026-06-01T12:00:00.000Z'],
])('reads a record after %j', (prefix, host, timestamp) => {
  for (const record of [head, head.replace(':', ': ')]) {
    const event = parse(`${prefix}${record}msg=a b c d e src=192.0.2.4`);
    expect(event).toMatchObject({ format: 'cef', timestamp, message: 'a b c d e' });
    expect([event.fields['host.name'], event.fields['source.ip']]).toEqual([host, '192.0.2.4']);
  }
});

test('reads a record whose start a relay took for the program', () => {
  const line = `<134>1 2026-03-14T09:26:53Z fir CEF - - - ${head.slice(4)}src=192.0.2.4`;
  expect(parse(line).fields['source.ip']).toBe('192.0.2.4');
});

test.each([
  '<38>Mar 14 09:26:53 h sshd[1]: Invalid user ',
  '<38>Mar 14 09:26:53 h sudo: ',
  '<38>Mar 14 09:26:53 h shop: user ',
  '<38>Mar 14 09:26:53 h no such user ',
  '<38>Invalid user ',
  '<38>1 - h shop - - [a b="',
  'user=',
])('does not take what %j quotes for a record', (prefix) => {
  const { format, fields } = parse(`${prefix}${head}src=192.0.2.66 x from 203.0.113.9 port 4`);
  expect(format).not.toBe('cef');
  expect(fields['source.ip']).not.toBe('192.0.2.66');
});

test('knows a failed sign-in by its name', () => {
  expect(parse('CEF:0|L|G|3|1|User login failed|5|duser=mira')).toMatchObject({
    category: 'Authentication',
    fields: { 'event.type': 'start', 'event.outcome': 'failure', 'user.name': 'mira' },
  });
});

test('a key may start with a digit', () => {
  const { fields } = parse('CEF:0|V|P|1|7|N|5|src=192.0.2.1 2fa=yes');
  expect(fields).toMatchObject({ 'source.ip': '192.0.2.1', '2fa': 'yes' });
});
