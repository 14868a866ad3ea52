import type { Reading } from '../../../reading';
import { setField } from '../../fields';
import { textOf } from '../../values';
import type { Data } from './table';

const labelled = (labels: string) => new RegExp(`^[ \\t]?(?:${labels}):[ \\t]*(\\S.*)`, 'm');

const lines = Object.entries({
  'user.name': labelled('Account Name|User Name'),
  'user.domain': labelled('Domain Name|Domain'),
  'source.ip': labelled('Client Address'),
});

/** NXLog sends no `UserData`. For an event with one account, an English message still has it. */
export function readMessageLines(data: Data, { fields, message }: Reading): void {
  if (data.size > 0) return;
  for (const [field, line] of lines) setField(fields, field, textOf(line.exec(message)?.[1]));
}
