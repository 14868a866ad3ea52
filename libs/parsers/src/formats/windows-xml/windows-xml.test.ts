import { parse } from '../../testing';
import { time, windowsXml } from '../../vendors/test-records';

const withBody = (body) => windowsXml('Larch', 9, body);
const valueOf = (xml) => parse(withBody({ A: xml })).fields['winlog.event_data.A'];

test.each([
  ['a &amp;lt; &quot;b&apos; &gt;', `a &lt; "b' >`],
  ['&#65;&#x1F600;&#13;&#xA;&amp;#65;', 'A😀\r\n&#65;'],
  ['&nbsp; & &#x110000; &#; &constructor;', '&nbsp; & &#x110000; &#; &constructor;'],
  ['a<![CDATA[<b>&amp;]]]]><![CDATA[>]]>c', 'a<b>&amp;]]>c'],
  ['a<!-- <Data> -->b<?pi > ?>', 'ab'],
  ['\u0003\u0000x', '\u0003\u0000x'],
  [' "C:\\new\\tally.exe" > out ', ' "C:\\new\\tally.exe" > out '],
  ['007', '007'],
  ['-', '-'],
  ['\n  ', undefined],
])('the data %j is %j', (xml, value) => expect(valueOf(xml)).toBe(value));

const plain = withBody({ A: 'x' });

test.each([
  ['double quotes', plain.replaceAll("'", '"')],
  ['a declaration', `<?xml version="1.0" encoding="utf-16"?>\r\n${plain}`],
  ['indenting', plain.replaceAll('><', '>\r\n  <')],
  [
    'spaces in tags',
    plain.replaceAll("='", " = '").replaceAll('/>', ' />').replace('</Data>', '</Data >'),
  ],
  ['a prefix', plain.replace(/<(\/?)/g, '<$1e:').replace('xmlns', 'xmlns:e')],
  ['no namespace', plain.replace(/ xmlns='[^']*'/, '')],
  ['qualifiers', plain.replace('<EventID>', "<EventID Qualifiers='16384'>")],
  ['a > in an attribute', plain.replace('<Level>', "<Level note='a>b'>")],
  ['an empty element', plain.replace('<EventData>', "<EventData><Data Name='B'/>")],
  ['a time with no Z', plain.replace('T09:26:53.1239999Z', ' 09:26:53.123999')],
])('%s changes nothing', (_, xml) => {
  const event = parse(xml, { timezone: 'Asia/Tokyo' });
  expect(event).toMatchObject({ format: 'windows-xml', timestamp: time, rawLog: xml });
  expect(event.fields).toEqual(parse(plain).fields);
});

test('numbers unnamed data by its place, and keeps a name that comes twice', () => {
  const body = `<EventData><Data>a</Data><Data/><Data>c</Data><Data Name='N'>1</Data><Data Name='N'>2</Data><Binary>0F</Binary></EventData>`;
  expect(parse(withBody(body))).toMatchObject({
    message: 'Larch event 9: a, c, 1, 0F',
    fields: {
      'winlog.event_data.param1': 'a',
      'winlog.event_data.param3': 'c',
      'winlog.event_data.N': ['1', '2'],
      'winlog.event_data.Binary': '0F',
    },
  });
});

test('reads nested UserData, whose names do not reach the header', () => {
  const body = `<UserData><Fetch xmlns='urn:a'><Channel>Other</Channel><URL scheme='http'>u</URL><Info><Code>5</Code></Info></Fetch></UserData>`;
  expect(parse(withBody(body)).fields).toMatchObject({
    'winlog.channel': 'Log',
    'winlog.user_data.xml_name': 'Fetch',
    'winlog.user_data.Channel': 'Other',
    'winlog.user_data.URL': 'u',
    'winlog.user_data.URL.scheme': 'http',
    'winlog.user_data.Info.Code': '5',
  });
});

test("takes a forwarded event's own message, and nothing else from its rendering", () => {
  const body = `<RenderingInfo Culture='de-DE'><Message>Tür &amp; Tor\r\n\tzu</Message><Level>Fehler</Level><Channel>Sicherheit</Channel></RenderingInfo>`;
  expect(parse(withBody(body))).toMatchObject({
    message: 'Tür & Tor\r\n\tzu',
    fields: { 'winlog.channel': 'Log', 'log.level': 'information' },
  });
});

test('keeps and flags what precedes the cut in an event that was cut short', () => {
  const xml = withBody({ A: 'whole', B: 'cut here' });
  expect(parse(xml.slice(0, xml.indexOf(' here'))).fields).toMatchObject({
    'winlog.event_data.A': 'whole',
    'winlog.event_data.B': 'cut',
    'log.flags': 'fields_truncated',
  });
  expect(parse(xml).fields['log.flags']).toBeUndefined();
});

test.each([
  `<!DOCTYPE Event [<!ENTITY a "b">]>${withBody({ A: '&a;' })}`,
  `<?xml version="1.0"?><!DOCTYPE Event [<!ENTITY a "b">]>${withBody({ A: '&a;' })}`,
  '<Event><Name>Concert</Name></Event>',
  plain.replace('>9<', '>nine<'),
])('%s is no Windows event', (xml) => expect(parse(xml).format).toBe('raw'));
