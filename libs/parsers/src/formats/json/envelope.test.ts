import { parse } from '../../testing';

const said = 'Failed password for mira from 192.0.2.4 port 5012 ssh2';
const line = `Mar 14 09:26:53 elm sshd[930]: ${said}`;
const time = '2026-03-14T09:26:53.000Z';
const later = '2026-03-14T09:30:00Z';
const journal = {
  __REALTIME_TIMESTAMP: '1773480413000000',
  _HOSTNAME: 'elm',
  SYSLOG_IDENTIFIER: 'sshd',
  _PID: '930',
  PRIORITY: '6',
};

test.each([
  ['journalctl', { ...journal, MESSAGE: said }],
  ['journalctl, as bytes', { ...journal, MESSAGE: [...Buffer.from(said)] }],
  [
    'Filebeat',
    { '@timestamp': later, message: line, log: { file: { path: '/a' } }, host: { name: 'relay' } },
  ],
  ['Vector', { timestamp: later, message: line, source_type: 'file' }],
  [
    "Vector's syslog",
    { timestamp: time, message: said, hostname: 'elm', appname: 'sshd', procid: 930 },
  ],
  ['Fluent Bit', { date: 1773480600.5, log: line }],
  ['Docker', { log: `${line}\n`, stream: 'stdout', time: later }],
  [
    'an rsyslog template',
    {
      '@timestamp': time,
      host: 'elm',
      severity: 'info',
      facility: 'auth',
      syslogtag: 'sshd[930]:',
      message: ` ${said}`,
    },
  ],
])('gives the fields of syslog to a line from %s', (_shipper, record) => {
  const { fields, message, severity, category, timestamp } = parse(line);
  expect(parse(JSON.stringify(record))).toMatchObject({
    fields,
    message,
    severity,
    category,
    timestamp,
  });
});

test("understands rsyslog's default JSON, which names no program", () => {
  const record = {
    message: ` ${said}`,
    fromhost: 'elm',
    facility: 'auth',
    priority: 'info',
    timereported: time,
    timegenerated: later,
  };
  expect(parse(JSON.stringify(record))).toMatchObject({
    timestamp: time,
    details: { user: 'mira', ip: '192.0.2.4', resource: 'elm', action: 'ssh_login' },
    fields: { 'log.syslog.priority': 38, fromhost: 'elm' },
  });
});

test("chooses a missing year by the shipper's time", () => {
  expect(parse(JSON.stringify({ time: '2019-03-14T09:30:00Z', log: line })).timestamp).toMatch(
    '2019-03-14T09:26',
  );
});

test('reads CEF in syslog in JSON', () => {
  const log = '<13>Mar 14 09:26:53 fir CEF:0|L|G|3|1|Shut|5|src=192.0.2.4';
  expect(parse(JSON.stringify({ log, stream: 'stdout' }))).toMatchObject({
    format: 'cef',
    fields: { 'source.ip': '192.0.2.4', 'host.name': 'fir', stream: 'stdout' },
  });
});

test.each([
  JSON.stringify({ message: line, level: 'info' }),
  JSON.stringify({ ...journal, SYSLOG_IDENTIFIER: 'shop', MESSAGE: line }),
  `<13>Mar 14 09:26:53 web shop: ${line}`,
  `<13>Mar 14 09:26:53 web shop: ${said}`,
])("does not take what an application quotes for sshd's line: %s", (log) => {
  expect(parse(log).fields['source.ip']).toBeUndefined();
});

test.each(['', '@cee:', '@cee: '])('reads JSON after a syslog header and %j', (cookie) => {
  const record = { msg: 'paid', user: 'mira', host: 'till', log: { syslog: { priority: 0 } } };
  expect(
    parse(`<11>Mar 14 09:26:53 web shop[4]: ${cookie}${JSON.stringify(record)}`),
  ).toMatchObject({
    format: 'json',
    timestamp: time,
    message: 'paid',
    severity: 'high',
    fields: {
      'user.name': 'mira',
      'host.name': 'till',
      'log.syslog.hostname': 'web',
      'log.syslog.priority': 11,
      'process.name': 'shop',
    },
  });
});
