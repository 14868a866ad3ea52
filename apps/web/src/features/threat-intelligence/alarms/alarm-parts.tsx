import type { Alarm } from '@guardianx/contracts';
import { capitalise, revealDirection } from '../../../ui/format';
import { FieldValue } from '../../entities/entity-link';

export const statusLabel = (status: string): string =>
  revealDirection(capitalise(status.replaceAll('_', ' ')));

/** The host, the address and the user at one end of an alarm, each a link to its page. */
export function End({ alarm, end }: { alarm: Alarm; end: 'source' | 'destination' }) {
  const names = Object.entries({
    domain: alarm[`${end}_name`],
    ip: alarm[`${end}_ip`],
    'user.name': alarm[`${end}_user`],
  }).flatMap(([field, value]) => (value ? { field: `${end}.${field}`, value } : []));
  if (names.length === 0) return <span className="muted">Unknown</span>;
  return (
    <div className="intel-value">
      {names.map((name) => (
        <div key={name.field}>
          <FieldValue {...name} at={alarm.create_time} />
        </div>
      ))}
    </div>
  );
}
