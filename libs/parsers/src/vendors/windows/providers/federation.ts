import type { Reading } from '../../../reading';
import { setField } from '../../fields';
import { textOf } from '../../values';
import { family, type Data, type Table } from './table';

const user = /<UserId>([^<]{1,256})</;
/** Proxies add their own addresses after the client's. */
const address = /<IpAddress>([^<,]{1,64})[<,]/;

/** AD FS puts a document of its own in the second piece of data, and so in the message. */
function readAudit(data: Data, { fields, message }: Reading): void {
  const audit = data.get('param2') ?? message;
  const valueOf = (shape: RegExp) => textOf(shape.exec(audit)?.[1]?.replace(/^N\/A$/, ''));
  setField(fields, 'user.account', valueOf(user));
  setField(fields, 'source.ip', valueOf(address));
}

const common = { kind: 'authentication' as const, refine: readAudit };

/** All are `info`, since the server also logs a 4624 or 4625 for each password that it checks. */
export const federation: Table = [
  ...family(
    { ...common, outcome: 'success' },
    { 1200: ['federation_token', 'info'], 1202: ['federation_logon', 'info'] },
  ),
  ...family(
    { ...common, outcome: 'failure' },
    {
      1201: ['federation_token', 'info', 'low'],
      1203: ['federation_logon', 'info', 'medium'],
      1210: ['account_locked', 'info', 'medium'],
    },
  ),
];
