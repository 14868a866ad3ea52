import type { Fields } from '@guardianx/contracts';
import { flatten } from '@guardianx/parsers';

const numericFields = ['source.port', 'destination.port', 'process.pid'];

/** The attributes that a shipper sends beside a log, as flat fields. */
export function shipperFields({ message, ...others }: Record<string, unknown>): Fields {
  // A log's `message` is its text and no field, so an attribute of that name needs another.
  const attributes = message === undefined ? others : { ...others, 'shipper.message': message };
  const fields = flatten(attributes, 0)?.fields ?? { 'log.flags': 'fields_truncated' };
  for (const name of numericFields) {
    const value = fields[name];
    if (typeof value === 'string' && /^\d{1,10}$/.test(value)) fields[name] = Number(value);
  }
  return fields;
}
