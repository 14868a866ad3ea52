import fc from 'fast-check';
import { readAnyHeader } from '.';
import { readUsualHeader } from './usual-header';

const words = (list) => fc.constantFrom(...list.split(','));

it('gives what the general readers give, whenever it gives anything', () => {
  const line = fc.tuple(
    words(',<0>,<38>,<087>,<191>,<192>'),
    words('Jan ,Feb ,Mar ,Apr ,May ,Jun ,Jul ,Aug ,Sep ,Oct ,Nov ,Dec '),
    words(' 1 ,09 ,14 ,29 ,31 ,00 '),
    words('00:00:00 ,09:26:53 ,23:59:60 ,24:00:00 '),
    words(
      'elm ,ELM-2.example.com ,192.0.2.1 ,2026 ,utc ,UTC-1 ,CET ,Z ,PM ,INFO ,auth.info ,mail.corp ,Message ,7 ',
    ),
    words('sshd,/usr/bin/su,CEF,a.b-c,-,7,forwarded'),
    words(': ,[42]: ,[007]: ,:'),
    words(',hello, two  spaces,0|a|b,%ASA-1: x,x]: y,[1] z'),
  );
  const clock = fc.record({
    receivedAt: fc.constantFrom(Date.UTC(2026, 0, 1), Date.UTC(2026, 5)),
    timezone: words('UTC,Asia/Tokyo'),
  });
  let read = 0;
  const property = fc.property(line, clock, (parts, context) => {
    const quick = readUsualHeader(parts.join(''), context);
    if (!quick) return;
    read++;
    expect(quick).toEqual(readAnyHeader(parts.join(''), context));
  });
  fc.assert(property, { seed: 1, numRuns: 10_000 });
  expect(read).toBeGreaterThan(1000);
});
