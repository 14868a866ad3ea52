import { repeatCountField } from '@guardianx/contracts';
import { understand } from '../../programs';
import type { Reading } from '../../reading';

const repeatShape = /^(?:last )?message repeated ([1-9]\d{0,8}) times?(?:: \[ ?(.*)\])?$/s;
const solarisMessageId = /^\[ID \d+ \w+\.\w+\] /;

/** Reads a message whose header is known, whether it came as syslog or in a shipper's JSON. */
export function readSyslogMessage(reading: Reading): void {
  let said = reading.message.trim();
  const first = said.charAt(0);
  const repeat = first === 'm' || first === 'l' ? repeatShape.exec(said) : null;
  if (repeat) {
    reading.fields[repeatCountField] = Number(repeat[1]);
    said = repeat[2]?.trim() ?? '';
  }
  if ((first === '[' || repeat) && said.startsWith('[')) said = said.replace(solarisMessageId, '');
  if (!understand(said, reading)) {
    // A relay takes the start of `CEF:0|…` for the program's name.
    const program = reading.fields['process.name'];
    reading.unread =
      program === 'CEF' || program === 'LEEF'
        ? `${program}:${said.replace(/^(?:CEF|LEEF):/, '')}`
        : said;
  }
  reading.category ??= 'System Events';
}
