import type { SecurityEvent, Wrapper } from '@guardianx/contracts';
import { isDeepStrictEqual } from 'node:util';

const detailFields = {
  user: 'user.name',
  ip: 'source.ip',
  action: 'event.action',
  resource: 'host.name',
};

/** Adds what a shipper said about a log. Where both name a field, the shipper's moves to `shipper.*`. */
export function applyWrapper(event: SecurityEvent, wrapper: Wrapper): void {
  const hasOwnTime = event.timestamp !== event.receivedAt;
  const time = wrapper.time ?? (hasOwnTime ? undefined : wrapper.observedAt);
  if (time !== undefined) event.timestamp = new Date(time).toISOString();
  if (wrapper.severity && event.severity === 'informational') event.severity = wrapper.severity;
  if (!wrapper.fields) return;

  const { fields, details } = event;
  for (const [name, value] of Object.entries(wrapper.fields)) {
    if (!Object.hasOwn(fields, name)) fields[name] = value;
    else if (!isDeepStrictEqual(fields[name], value)) fields[`shipper.${name}`] = value;
  }
  for (const [detail, name] of Object.entries(detailFields)) {
    if (name in fields) details[detail] ??= fields[name];
  }
}
