import { isDemo, type SecurityEvent } from '@guardianx/contracts';
import { CodeBlock } from '../../ui/code-block';
import { formatValue } from '../../ui/format';
import { Facts } from '../../ui/layout';
import { DemoTag, SeverityTag } from '../../ui/tags';
import { Time } from '../../ui/time';
import './events.css';

export const sortedEntries = (values: Record<string, unknown>): [string, string][] =>
  Object.keys(values)
    .sort()
    .map((name) => [name, formatValue(values[name])]);

interface EventDetailsProps {
  event: SecurityEvent;
  /** A preview was never received, and has no source or id. */
  preview?: boolean;
}

export function EventDetails({ event, preview }: EventDetailsProps) {
  const groups = Object.entries({ Fields: event.fields, Details: event.details })
    .map(([title, values]) => ({ title, entries: sortedEntries(values) }))
    .filter(({ entries }) => entries.length > 0);

  return (
    <>
      <div className="row">
        <SeverityTag severity={event.severity} />
        {isDemo(event) && <DemoTag />}
      </div>
      <p className="mono event-message">{event.message}</p>
      <Facts
        entries={[
          ['Time', <Time value={event.timestamp} />],
          ['Received', preview ? undefined : <Time value={event.receivedAt} />],
          ['Source', preview ? undefined : `${event.source} (${event.sourceType})`],
          ['Category', event.category ?? 'Uncategorized'],
          ['Format', event.format],
          ['ID', preview ? undefined : <code>{event.id}</code>],
        ]}
      />
      <h3>Raw log</h3>
      <CodeBlock label="raw log" text={event.rawLog} />
      {groups.map(({ title, entries }) => (
        <div key={title} className="stack">
          <h3>{title}</h3>
          <Facts mono entries={entries} />
        </div>
      ))}
    </>
  );
}
