import { markFields, type SecurityEvent } from '@guardianx/contracts';
import { Link } from 'react-router-dom';
import { revealDirection } from '../../ui/format';
import { Notice } from '../../ui/states';
import './intel-matching.css';
import { lookUpUrl } from './links';
import { useLookUp } from './use-look-up';
import { liveFeedsOf } from './verdict-tag';

interface KnownBadProps {
  value: string;
  severity: string;
  feeds: string[];
  /** All that the link looks up. */
  values: string[];
  /** A mark stays on its event after the value has been revoked or allowed. */
  isPast?: boolean;
}

function KnownBad({ value, severity, feeds, values, isPast }: KnownBadProps) {
  const others = values.length > 1 && ` The event holds ${values.length - 1} more.`;
  return (
    <Notice
      tone="warning"
      title="Known bad."
      actions={
        <Link className="look-up-link" to={lookUpUrl(values.join(' '))}>
          Look up
        </Link>
      }
    >
      <code className="indicator">{value}</code> {isPast ? 'was' : 'is'} listed by{' '}
      {revealDirection(feeds.join(', '))}, with {severity} severity
      {isPast && ', when this event arrived'}.{others}
    </Notice>
  );
}

/** What the feeds say of an address now. Nothing, unless it would be matched. */
export function KnownBadAddress({ address }: { address: string }) {
  const result = useLookUp([address]).data?.results[0];
  const worst = result?.listings[0];
  if (result?.verdict !== 'known-bad' || !worst) return null;
  return <KnownBad {...worst} feeds={liveFeedsOf(result)} values={[address]} />;
}

/** What they said when an event arrived. */
export function KnownBadEvent({ event: { fields } }: { event: SecurityEvent }) {
  const read = (name: string) => [fields[name] ?? []].flat().map(String);
  const [[value], [severity]] = [read(markFields.name), read(markFields.severity)];
  if (value === undefined || severity === undefined) return null;
  const values = [...new Set([value, ...read(markFields.allNames)])];
  return (
    <KnownBad
      value={value}
      severity={severity}
      feeds={read(markFields.feeds)}
      values={values}
      isPast
    />
  );
}
