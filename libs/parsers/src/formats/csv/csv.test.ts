import { parseFailure } from '../..';
import { parse } from '../../testing';

test.each([',', ';', '\t', '|'])('reads a row cut by %j', (delimiter) => {
  const header = ['Date', 'Time', '"Source IP"', 'User Name', 'Action', 'Result', 'Note'];
  const row = [
    '3/14/2026',
    '9:26:53 PM',
    ' 192.0.2.4',
    'mira',
    'Login',
    'Failed',
    '"a,;|\t""b""\nc"',
    'more',
  ];
  expect(parse(row.join(delimiter), { header: header.join(delimiter) })).toMatchObject({
    format: 'csv',
    timestamp: '2026-03-14T21:26:53.000Z',
    message: 'Login by mira from 192.0.2.4',
    category: 'Authentication',
    fields: {
      'event.outcome': 'failure',
      'User Name': 'mira',
      Note: 'a,;|\t"b"\nc',
      column_8: 'more',
    },
  });
});

test('keeps its columns when the first cell is empty', () => {
  expect(parse('\tmira', { header: 'ip\tuser' }).fields).toEqual({
    user: 'mira',
    'user.name': 'mira',
  });
});

test('names a date that has two meanings', () => {
  expect(parseFailure(parse('01/02/2026 09:00,a', { header: 'time,user' }))).toMatch(
    '"01/02/2026 09:00" could have the day or the month first',
  );
});

test('reads a row inside syslog, and one that starts like syslog', () => {
  const header = 'time,src,message';
  for (const prefix of ['', '<13>Jan  1 00:00:00 wall ']) {
    expect(parse(`${prefix}Mar 14 09:26:53,192.0.2.4,shut`, { header })).toMatchObject({
      timestamp: '2026-03-14T09:26:53.000Z',
      message: 'shut',
      details: { ip: '192.0.2.4' },
    });
  }
});

test("reads the log in a Splunk export's _raw", () => {
  const row = 'main,Mar 14 09:26:53 h sshd[1]: Invalid user a from 192.0.2.4';
  expect(parse(row, { header: 'index,_raw' }).fields).toMatchObject({
    index: 'main',
    'source.ip': '192.0.2.4',
  });
});

test("reads a spreadsheet's count of days, in the source's zone", () => {
  const { timestamp } = parse('46095,3936689815;a', {
    header: 'time;user',
    timezone: 'Europe/Berlin',
  });
  expect(timestamp).toBe('2026-03-14T08:26:53.000Z');
});

test("maps the record in a Purview export's AuditData", () => {
  const record = {
    Id: '1',
    CreationTime: '2026-03-14T09:26:53',
    OrganizationId: '2',
    RecordType: 6,
    Workload: 'SharePoint',
    Operation: 'FileAccessed',
    UserId: 'mira@example.com',
    ClientIP: '192.0.2.4',
  };
  const row = `1,3/1/2026 9:26:53 AM,"${JSON.stringify(record).replaceAll('"', '""')}"`;
  const event = parse(row, { header: 'RecordId,CreationDate,AuditData' });
  expect(event).toMatchObject({
    timestamp: '2026-03-14T09:26:53.000Z',
    fields: { 'event.dataset': 'office365.activity', 'source.ip': '192.0.2.4', RecordId: '1' },
  });
  expect(parseFailure(event)).toBeUndefined();
});

test.each([
  ['Datum;Uhrzeit;Tür', '14.03.2026;09:26:53;1', {}],
  ['When,Door', '2026-03-14 09:26:53,1', {}],
  [
    '#Fields: date time s-port c-ip cs-username sc-status',
    '2026-03-14 09:26:53 443 192.0.2.1 - 401',
    { 'source.ip': '192.0.2.1', 'destination.port': 443, 'http.response.status_code': 401 },
  ],
  ['#fields\tts\tid.orig_h', '1773480413.0\t192.0.2.1', { 'source.ip': '192.0.2.1' }],
  ['Date and Time,Task Category', '3/14/2026 9:26:53 AM,Logon,Refused', { Message: 'Refused' }],
  [
    'Date (UTC),Status,Sign-in error code',
    '2026-03-14T09:26:53Z,Failure,50126',
    { 'event.category': 'authentication', 'event.type': 'start', 'event.outcome': 'failure' },
  ],
])('reads the export with the header %j', (header, row, fields) => {
  expect(parse(row, { header })).toMatchObject({ timestamp: '2026-03-14T09:26:53.000Z', fields });
});
